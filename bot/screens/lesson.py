"""A lesson: the real controls on set positions, one small task at a time, and where each led."""

from bot.language import _
from bot.screens import controls, phone
from bot.screens.controls import MoveTarget
from bot.screens.game import GameScreen, Names
from bot.screens.games import SCREENS
from bot.screens.hand import own_cards, own_spreads
from bot.screens.parts import Part, Screen, Shown, Style, button, rows, screen
from bot.screens.text import card_count, cards, code, dotted, small
from engine.cards import Cards
from engine.game import Move, View

ROOM = 478
"""In pixels: a phone's chat, less the lines that Discord puts above a private message."""


def task_screen(
    game: str, number: int, *, mistake: str = "", chosen: Cards | None = None
) -> Screen:
    words = SCREENS[game]
    step = words.lesson()[number]
    view = step.deal.view(0)
    return _fitted(
        _progress(words, number),
        step.task,
        *_position(words, view, chosen),
        mistake and f"❌ {mistake}",
        *words.controls(view, _names(), MoveTarget(game, number), chosen).parts,
    )


def landing_screen(game: str, number: int, move: Move) -> Screen:
    """The position after a task's right move. The last one leads on to a match."""
    words = SCREENS[game]
    steps = words.lesson()
    go_on: list[Part] = [*rows(button(_("Next"), controls.Learn(game, number + 1), Style.GO))]
    if number + 1 == len(steps):
        go_on = [
            "### " + _("You know {game}!").format(game=words.title),
            _("In a match, **Hint** is there whenever you are unsure."),
            *rows(button(_("Play the computer"), controls.Practise(game), Style.GO)),
        ]
    return _fitted(
        _progress(words, number),
        f"✅ {steps[number].praise}",
        *_position(words, steps[number].deal.play(move).view(0)),
        *go_on,
    )


def _fitted(*parts: Part) -> Screen:
    """Where a phone has no room for both pictures, the table's goes and the hand's stays."""
    if phone.height(parts) <= ROOM:
        return screen(*parts, colour=None)
    board = next(part for part in parts if isinstance(part, Shown))
    return screen(*(part for part in parts if part is not board), colour=None)


def _progress(words: GameScreen, number: int) -> str:
    step = _("step {number} of {steps}").format(number=number + 1, steps=len(words.lesson()))
    return small(dotted(words.title, step))


def _position(words: GameScreen, view: View, chosen: Cards | None = None) -> list[Part]:
    """The cards alone: counts and totals would be words that the learner has not met."""
    shown = view.shown[1:] and code(cards(view.shown[1]))
    other = dotted(f"**{_names()[1]}**", shown or card_count(view.held[1]))
    return [
        words.board(view),
        *map(small, words.on_the_table(view)),
        small(" ".join(filter(None, [other, words.laid_by(view, 1)]))),
        own_spreads(words, view),
        "**" + _("Your cards") + "**" if view.hand else None,
        *own_cards(words, view, chosen),
    ]


def _names() -> Names:
    return [_("You"), _("Computer")]
