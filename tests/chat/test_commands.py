"""The whole command tree, as Discord receives it."""

import re
from pathlib import Path

import pytest

SHARED = (
    "start solo night daily join leave hand table hint rules learn leaderboard stats history end"
)
COMMANDS = {
    "tunge": f"{SHARED} play draw pass",
    "tonk": f"{SHARED} draw take spread hit discard knock",
    "cards": "help games settings preferences privacy",
}


@pytest.fixture
def tree(evening):
    (registered,) = (each.json for each in evening.env.http_requests if each.method == "PUT")
    return {group["name"]: group for group in registered}


def walk(command):
    yield command
    for option in command.get("options", ()):
        yield from walk(option)


def wordings(part, field):
    return [part[field], *(part.get(f"{field}_localizations") or {}).values()]


def characters(part):
    """As Discord counts a command: of each field, its longest translation."""
    named = [part, *part.get("choices", ())]
    fields = [wordings(part, "description"), *(wordings(each, "name") for each in named)]
    values = sum(len(str(choice["value"])) for choice in part.get("choices", ()))
    return values + sum(max(map(len, field)) for field in fields)


def test_every_command_is_registered_for_servers_only(tree):
    assert set(tree) == set(COMMANDS)
    for name, group in tree.items():
        assert {command["name"] for command in group["options"]} == set(COMMANDS[name].split())
        assert (group["contexts"], group["integration_types"]) == ([0], [0])


def test_every_command_is_within_discords_limits(tree):
    for group in tree.values():
        assert sum(map(characters, walk(group))) <= 8000
        for part in walk(group):
            assert re.fullmatch("[a-z0-9_-]{1,32}", part["name"])
            assert all(2 <= len(text) <= 100 for text in wordings(part, "description")), part
            options, choices = part.get("options", ()), part.get("choices", ())
            assert len(options) <= 25 and len(choices) <= 25
            assert all(1 <= len(name) <= 100 for c in choices for name in wordings(c, "name"))
            required = [bool(option.get("required")) for option in options]
            assert required == sorted(required, reverse=True)


def test_start_needs_no_option_and_takes_one_to_twenty_deals(tree, game):
    (start,) = (command for command in tree[game]["options"] if command["name"] == "start")
    options = {option["name"]: option for option in start["options"]}
    assert not any(option["required"] for option in options.values())
    assert (options["deals"]["min_value"], options["deals"]["max_value"]) == (1, 20)
    assert options["deals"]["type"] == options["computers"]["type"] == 4


def test_the_docs_name_every_command_and_option(tree):
    page = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")
    for group in tree.values():
        for part in walk(group):
            assert re.search(rf"`[^`\n]*\b{part['name']}\b[^`\n]*`", page), part["name"]


async def test_commands_that_discord_already_has_are_not_registered_again(evening):
    await evening.restart()
    assert [each.method for each in evening.env.http_requests].count("PUT") == 1
