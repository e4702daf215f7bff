"""A turn of Tonk: Draw, Take or Knock; then the spreads and hits on offer, and the discards."""

from bot.language import _
from bot.screens import phone
from bot.screens.controls import MoveTarget
from bot.screens.game import MoveControls, Names
from bot.screens.look import arranged
from bot.screens.parts import (
    MOST_IN_A_ROW,
    MOST_OPTIONS,
    Part,
    Style,
    button,
    chunks,
    option,
    rows,
    select,
)
from bot.screens.text import card, cards, code, dotted, small
from bot.screens.tonk.board import this_turns_gain
from engine.cards import Cards
from engine.tonk.events import Drew
from engine.tonk.moves import DRAW, KNOCK, TAKE, Discard, Draw, Hit, Move, Spread, Take
from engine.tonk.spreads import count
from engine.tonk.view import View

MOST_LINES = 2


def move(made: Move) -> str:
    match made:
        case Draw():
            return _("Draw")
        case Take():
            return _("Take from the pile")
        case Spread():
            return _("Spread {cards}").format(cards=cards(made.cards))
        case Hit():
            return _("Hit {cards} on {number}").format(cards=cards(made.cards), number=made.number)
        case Discard():
            return _("Discard {card}").format(card=card(made.card))
    return _("Knock")


def controls(
    view: View, names: Names, position: MoveTarget, chosen: Cards | None, brief: bool = False
) -> MoveControls:
    return MoveControls((_after_drawing if view.drawn else _before_drawing)(view, position))


def _before_drawing(view: View, position: MoveTarget) -> list[Part]:
    draw = _("Draw")
    if not view.stock and view.rules["stock_out_ends"]:
        draw = _("Draw (ends the deal)")
    elif not view.stock:
        draw = _("Draw (turns the pile)")
    take = _("Take {card}").format(card=card(view.pile[-1]))
    knock = f"{move(KNOCK)} ({count(view.hand)})"
    return [
        *rows(
            button(draw, position.move(DRAW), Style.MAIN),
            button(take, position.move(TAKE), Style.MAIN),
            None if view.no_knock else button(knock, position.move(KNOCK), Style.DANGER),
        )
    ]


def _after_drawing(view: View, position: MoveTarget) -> list[Part]:
    lays = [made for made in view.legal() if isinstance(made, (Spread, Hit))]
    lays.sort(key=lambda made: -len(made.cards))
    buttons = [button(_lay(made, view), position.move(made), Style.GO) for made in lays]
    if len(lays) > MOST_IN_A_ROW or phone.button_lines(buttons) > MOST_LINES:
        # The longest keeps its button, and the select has the rest.
        others = chunks([option(_lay(made, view), made) for made in lays[1:]], MOST_OPTIONS)
        selects = [
            select(_("Spread or hit"), position.moves(n), some) for n, some in enumerate(others)
        ]
        parts: list[Part] = [*rows(buttons[0]), *selects]
    else:
        parts = [*rows(*buttons)]
    gain, prompt = this_turns_gain(view), _("Discard one:")
    if gain and gain.card:
        gained = _("You drew {card}.") if isinstance(gain, Drew) else _("You took {card}.")
        prompt = f"{gained.format(card=code(card(gain.card)))} {prompt}"
    discards = [
        button(
            dotted(card(one), _("new") if gain and one == gain.card else None),
            position.move(Discard(one)),
        )
        for one in arranged(view.hand)
    ]
    return [*parts, small(prompt), *rows(*discards)]


def _lay(made: Spread | Hit, view: View) -> str:
    return dotted(move(made), "Tonk!" if len(made.cards) == len(view.hand) else None)
