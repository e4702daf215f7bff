"""A nickname shows as typed, breaks no layout and pings nobody."""

import pytest

from bot.screens.text import distinct, escaped

NICKNAMES = {
    "@everyone": "@\u200beveryone",
    "**x": r"\*\*x",
    "# big": r"\# big",
    "-# small": r"\-\# small",
    "1. first": r"1\. first",
    "> quoted": r"\> quoted",
    "||spoiler||": r"\|\|spoiler\|\|",
    "<@1>": "\\<@\u200b1\\>",
    "[a](https://b.example)": r"\[a\](https\://b.example)",
    "`": r"\`",
    "back\\": "back\\\\",
    "{name}": "{name}",
    "\u202eevil\u200f": "evil",
    "\u200f": "?",
    "\u3164": "?",
    "\u2800 \u200b\ufe0f\u115f": "?",
    "שרה": "\u2068שרה\u2069",
    "Đorđe 👩\u200d🚀": "Đorđe 👩\u200d🚀",
}


@pytest.mark.parametrize(("typed", "written"), NICKNAMES.items(), ids=ascii)
def test_a_nickname_is_written_so_that_it_shows_as_typed(typed, written):
    assert escaped(typed) == written


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (["Mila", "Mila", "mila\u200b"], ["Mila", "Mila (2)", "mila\u200b (3)"]),
        (["Mila (2)", "Mila", "Mila"], ["Mila (2)", "Mila", "Mila (3)"]),
        (["\u3164", "\u2800"], ["?", "? (2)"]),
    ],
)
def test_names_that_look_alike_are_numbered(typed, shown):
    assert distinct(typed) == shown


async def test_namesakes_are_told_apart_from_each_other_and_from_the_computer(evening):
    evening.people = [evening.person(name) for name in ("Mila", "Mila", "Računar")]
    seated = await evening.sit("tunge", 3, start=False, deals=1)
    await seated[0].add_computer()
    await seated[0].press("Start")
    names = ["Mila", "Mila (2)", "Računar (2)", "Computer"]
    assert all(f"**{name}**" in evening.table.text for name in names)
    assert "**Mila (2)**" in seated[0].hand_text
    await evening.play(seated)
    assert all(f"**{name}**" in evening.table.text for name in names)
    assert await evening.rows("SELECT name FROM players WHERE name LIKE '%(%'") == []


async def test_no_screen_lets_a_nickname_loose(evening, game):
    odd = "@everyone **x <@1> `{0}\u202e"
    evening.people = first, second = [evening.person(odd + end) for end in "12"]
    screens = []

    def look():
        screens.extend(first.sees + second.sees)

    await evening.sit(game, start=False, deals=1)
    look()
    await first.press("Start")
    await first.slash(f"{game} end")
    while first.table:
        look()
        await evening.on_turn.tap_a_move()
    for command in ("leaderboard", "stats", "history"):
        await first.slash(f"{game} {command}")
    look()
    await first.choose("Open a match", *first.private[-1].options("Open a match"))
    look()
    for message in screens:
        rest = message.text.replace(escaped(odd), "").replace("@\u200b", "")
        assert "@everyone" not in rest
        assert "everyone **" not in rest and "<@" not in rest
        assert "\u202e" not in message.everything
        assert not (message.stored.mention_everyone or message.stored.mention_user_ids)
    assert escaped(odd) in evening.table.text
