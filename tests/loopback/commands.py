"""The bot's global slash commands: registering them, and spelling out a use of one."""

import re

from tests.loopback.errors import Refusal, require, require_count, require_text
from tests.loopback.places import APPLICATION_ID

SUBCOMMAND, GROUP, STRING, INTEGER, BOOLEAN, USER, NUMBER = 1, 2, 3, 4, 5, 6, 10
ENTRY_POINT = 4
NAME = re.compile(r"[-_\w]{1,32}")
DEFAULTS = {
    "type": 1,
    "default_member_permissions": None,
    "dm_permission": True,
    "contexts": None,
    "integration_types": [0],
    "nsfw": False,
    "name_localizations": None,
    "description_localizations": None,
}


class Commands:
    def __init__(self, snowflake):
        self.by_name = {}
        self._snowflake = snowflake

    def turn_on_activities(self):
        """Discord then adds an Entry Point command, which an overwrite must keep."""
        launch = {"name": "launch", "description": "Launch an activity", "handler": 2}
        self.by_name["launch"] = self._register(launch | {"type": ENTRY_POINT})

    def read(self, request):
        commands = list(self.by_name.values())
        localized = request.query.get("with_localizations", "").lower() in ("true", "1")
        return commands if localized else _without_localizations(commands)

    def overwrite(self, request):
        require_count(request.body, 0, 100, "commands")
        _require_distinct(request.body)
        if _has_entry_point(self.by_name.values()) and not _has_entry_point(request.body):
            raise Refusal(50240)
        self.by_name = {each["name"]: self._register(each) for each in request.body}
        return list(self.by_name.values())

    def _register(self, sent):
        size = _check(sent)
        require(size <= 8000, f"a command holds 8000 characters, not {size}")
        command = DEFAULTS | _trimmed(sent) | {"application_id": str(APPLICATION_ID)}
        command["dm_permission"] = sent.get("dm_permission") is not False
        if command["default_member_permissions"] is not None:
            command["default_member_permissions"] = str(command["default_member_permissions"])
        old = self.by_name.get(sent["name"], {})
        command |= {"id": old.get("id") or str(self._snowflake()), "version": old.get("version")}
        return command if command == old else command | {"version": str(self._snowflake())}

    def use(self, words, values, focused=None):
        """An interaction's data. Like Discord's client, it refuses what was not registered."""
        path, known = [], self.by_name
        for word in words.split():
            if word not in known:
                raise ValueError(f"/{words} is not registered")
            path.append(known[word])
            known = {option["name"]: option for option in path[-1].get("options", ())}
        needed = {name for name, option in known.items() if option.get("required") and not focused}
        if any(option["type"] in (SUBCOMMAND, GROUP) for option in known.values()):
            raise ValueError(f"/{words} needs one of {list(known)}")
        if not needed <= set(values) <= set(known):
            raise ValueError(f"/{words} takes {list(known)} and needs {sorted(needed)}")
        options = [_filled(known[name], value, name == focused) for name, value in values.items()]
        for step in reversed(path[1:]):
            options = [{"type": step["type"], "name": step["name"], "options": options}]
        return {"id": path[0]["id"], "name": path[0]["name"], "type": 1, "options": options}


def _has_entry_point(commands):
    return any(command.get("type") == ENTRY_POINT for command in commands)


def _filled(option, value, focused):
    filled = {"type": option["type"], "name": option["name"]}
    if focused:
        if not option.get("autocomplete"):
            raise ValueError(f"{option['name']} has no autocomplete")
        return filled | {"value": str(value), "focused": True}
    if option["type"] == USER:
        return filled | {"value": str(value.id)}
    kind = {STRING: str, INTEGER: int, BOOLEAN: bool, NUMBER: int | float}[option["type"]]
    fits = isinstance(value, kind)
    if fits and "choices" in option:
        fits = value in [choice["value"] for choice in option["choices"]]
    elif fits and kind is str:
        fits = option.get("min_length", 1) <= len(value) <= option.get("max_length", 6000)
    elif fits:
        fits = option.get("min_value", value) <= value <= option.get("max_value", value)
    if not fits:
        raise ValueError(f"{option['name']} cannot be {value!r}")
    return filled | {"value": value}


def check_choices(choices):
    require_count(choices, 0, 25, "choices")
    for choice in choices:
        for name in _spellings(choice, "name"):
            require_text(name, 100, "a choice's name")
        require_text(str(choice["value"]), 100, "a choice's value")


def _check(node):
    """Checks a command or an option, and returns its size in characters."""
    names, descriptions = _spellings(node, "name"), _spellings(node, "description")
    options, choices = node.get("options") or [], node.get("choices") or []
    for name in names:
        require(NAME.fullmatch(name) and name == name.lower(), f"{name!r} is no command name")
    for description in descriptions:
        require_text(description, 100, "a description")
    require_count(options, 0, 25, "options")
    _require_distinct(options)
    optional = [not option.get("required") for option in options]
    require(optional == sorted(optional), "required options come first")
    require(not (choices and node.get("autocomplete")), "choices rule out autocomplete")
    check_choices(choices)
    size = max(map(len, names)) + max(map(len, descriptions))
    size += sum(max(map(len, _spellings(c, "name"))) + len(str(c["value"])) for c in choices)
    return size + sum(map(_check, options))


def _require_distinct(nodes):
    require(len({node["name"] for node in nodes}) == len(nodes), "a name is used twice")


def _spellings(node, key):
    return [node[key], *(node.get(f"{key}_localizations") or {}).values()]


def _trimmed(node):
    """Discord leaves out what is false or empty."""
    kept = {k: v for k, v in node.items() if v is not False and v not in (None, [], {})}
    if "options" in kept:
        kept["options"] = [_trimmed(option) for option in kept["options"]]
    return kept


def _without_localizations(node):
    if isinstance(node, list):
        return [_without_localizations(each) for each in node]
    if isinstance(node, dict):
        return {k: _without_localizations(v) for k, v in node.items() if "_localizations" not in k}
    return node
