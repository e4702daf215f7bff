"""Every command, option and flag of a released version is still accepted, with its values."""

import pytest

from bot.cli import parser
from bot.cogs.registration import payload

TEXT, NUMBER, MEMBER = 3, 4, 6
IN_BOTH_GAMES = {
    "start deals": (NUMBER, {1, 20}),
    "start computers": (NUMBER, {0, 3}),
    "start level": (TEXT, {"easy", "normal", "hard"}),
    "start clock": (NUMBER, {30, 90, 300, 86400}),
    "leaderboard board": (TEXT, {"people", "easy", "normal", "hard"}),
    "leaderboard period": (TEXT, {"all", "month", "last"}),
    "stats member": (MEMBER, set()),
    "history member": (MEMBER, set()),
}
OPTIONAL = {
    **{f"{game} {name}": was for game in ("tunge", "tonk") for name, was in IN_BOTH_GAMES.items()},
    "tonk start preset": (TEXT, {"tonkbit", "classic"}),
    "tonk hit spread": (NUMBER, set()),
}
REQUIRED = ["tonk discard card", "tonk hit cards", "tonk spread cards", "tunge play cards"]
COMMAND_LINES = [
    "run",
    "demo --port 8000 --no-browser",
    "replay - --trace",
    "hint - --level hard --seed 7",
    "arena tonk easy normal --deals 10 --seed 7 --preset classic",
    "doctor",
    "backup FILE --overwrite",
    "copy FILE",
    "rebuild",
]


def accepts(option, value):
    if choices := option.get("choices"):
        return value in [choice["value"] for choice in choices]
    return option["min_value"] <= value <= option["max_value"]


async def test_a_released_option_takes_what_it_took_and_no_new_one_is_required():
    options = {
        f"{group['name']} {command['name']} {option['name']}": option
        for group in await payload()
        for command in group["options"]
        for option in command["options"]
    }
    assert sorted(name for name, option in options.items() if option["required"]) == REQUIRED
    assert {options[name]["type"] for name in REQUIRED} == {TEXT}
    for name, (kind, values) in OPTIONAL.items():
        assert options[name]["type"] == kind, name
        assert all(accepts(options[name], value) for value in values), name


@pytest.mark.parametrize("line", COMMAND_LINES)
def test_a_released_command_line_is_still_read(line):
    assert parser().parse_args(line.split()).command == line.split()[0]
