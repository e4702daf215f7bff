"""The card that greets a server, and answers `/cards help`."""

from bot.language import _
from bot.screens import controls
from bot.screens.games import SCREENS
from bot.screens.parts import Component, Part, Screen, Style, button, rows, screen
from bot.screens.text import small

STATUS = "/cards help · Tunge & Tonk"
"""The line under the bot's name. It is one for all servers, so it has no word to translate."""


def front_door() -> Screen:
    return screen(
        "**" + _("Card games, with friends or the computer") + "**",
        *(part for game in SCREENS for part in _game(game)),
        small(_("With friends: `/tunge start` or `/tonk start`")),
    )


def play_button(game: str) -> Component:
    """The way into a solo match, from a screen that has nothing to show yet."""
    label = _("Play {game}").format(game=SCREENS[game].title)
    return button(label, controls.Practise(game), Style.GO)


def _game(game: str) -> list[Part]:
    words = SCREENS[game]
    return [
        f"### {words.title}",
        words.summary(),
        *rows(
            button(_("Play"), controls.Practise(game), Style.GO),
            button(_("Learn"), controls.Learn(game)),
            button(_("Daily"), controls.Daily(game)),
        ),
    ]
