"""A lesson: the real hand, on set positions, with one small task at a time."""

from bot.language import _
from bot.screens import controls
from bot.screens.controls import MoveTarget
from bot.screens.games import SCREENS
from bot.screens.hand import cards_and_table
from bot.screens.parts import DIVIDER, Colour, Screen, Style, button, rows, screen
from bot.screens.text import dotted, small
from engine.cards import Cards


def lesson_screen(game: str, number: int, *, mistake: str = "", chosen: Cards = ()) -> Screen:
    words = SCREENS[game]
    steps = words.lesson()
    praise = f"✅ {steps[number - 1].praise}" if number and not mistake else None
    if number == len(steps):
        return screen(
            praise,
            "### " + _("You know {game}!").format(game=words.title),
            _("Try a match. **Hint** is there whenever you are unsure."),
            *rows(button(_("Play the computer"), controls.Practise(game), Style.GO)),
            colour=Colour.FELT,
        )
    view, names = steps[number].deal.view(0), [_("You"), _("Computer")]
    offered = words.controls(view, names, MoveTarget(game, number), chosen)
    progress = _("step {number} of {steps}").format(number=number + 1, steps=len(steps))
    return screen(
        f"❌ {mistake}" if mistake else praise,
        DIVIDER if mistake or praise else None,
        small(dotted(words.title, progress)),
        f"**{steps[number].task}**",
        DIVIDER,
        *cards_and_table(words, view, names, chosen),
        *offered.parts,
        *rows(*offered.buttons),
        colour=Colour.YOUR_TURN,
    )
