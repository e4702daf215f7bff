"""A message as a person sees it."""

import json
import re
from functools import cached_property

from bot.screens.parts import AS_TEXT
from bot.screens.text import card


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", ()))
        if "accessory" in component:
            yield component["accessory"]


def check_limits(components):
    """Discord's limits on a message in Components V2."""
    parts = list(walk(components))
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    assert len(parts) <= 40
    assert sum(len(part.get("content", "")) for part in parts) <= 4000
    assert len(set(ids)) == len(ids)
    assert all(1 <= len(id) <= 100 for id in ids)
    for part in parts:
        assert 1 <= len(part.get("label", "x")) <= 80
        assert len(part.get("placeholder", "")) <= 150
        if part["type"] == 1:
            assert 1 <= len(part["components"]) <= 5
        for item in part.get("items", ()):
            assert 1 <= len(item["description"]) <= 1024
        if "options" in part:
            values = [option["value"] for option in part["options"]]
            assert 1 <= len(set(values)) == len(values) <= 25
            for option in part["options"]:
                assert all(
                    1 <= len(option.get(key, "x")) <= 100
                    for key in ("label", "value", "description")
                )


def as_read(text):
    """Without the mark that only says how a suit is drawn."""
    return text.replace(AS_TEXT, "")


def named_in(text, cards):
    """In notation, as in an id, or as people read them."""
    return [one for one in cards if re.search(rf"\b{one}\b", text) or card(one) in text]


class Message:
    """A snapshot: it keeps its controls when the real message is edited."""

    def __init__(self, stored, cdn):
        self.stored = stored
        self.id = stored.id
        self.private = bool(stored.flags & 64)
        self._components = stored.components  # An edit replaces the list, and leaves this one be.
        self.files = {file["filename"]: cdn.get(file["url"]) for file in stored.attachments}

    @cached_property
    def parts(self):
        return list(walk(json.loads(as_read(json.dumps(self._components, ensure_ascii=False)))))

    @property
    def text(self):
        return "\n".join(part["content"] for part in self.parts if "content" in part)

    @property
    def everything(self):
        """Text, labels, alt text, ids and file names."""
        return json.dumps(self.parts, ensure_ascii=False)

    @property
    def buttons(self):
        return {part["label"]: part for part in self.parts if part["type"] == 2}

    @property
    def selects(self):
        return {part["placeholder"]: part for part in self.parts if "placeholder" in part}

    @property
    def alt_texts(self):
        return [item["description"] for part in self.parts for item in part.get("items", ())]

    @property
    def ids(self):
        return [part["custom_id"] for part in self.parts if "custom_id" in part]

    @property
    def moves(self):
        """Each move that it offers in one tap, with the control that makes it."""
        offered = {}
        for part in self.parts:
            if (id := part.get("custom_id", "")).startswith("move:"):
                for option in part.get("options", ()):
                    offered[option["value"]] = (id, [option["value"]])
                if "options" not in part:
                    offered[id.split(":")[3]] = (id, None)
        return offered

    def button(self, label):
        """By its label, or else by how its label starts."""
        starting = (part for text, part in self.buttons.items() if text.startswith(label))
        return self.buttons.get(label) or next(starting, None)

    def options(self, prompt):
        return {option["label"]: option for option in self.selects[prompt]["options"]}

    def __repr__(self):
        return f"<{self.text!r} {list(self.buttons)} {list(self.selects)}>"
