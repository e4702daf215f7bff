"""A turn of Tonk: Draw, Take or Knock; then the spreads and hits on offer, and the discards."""

from bot.language import _
from bot.screens.controls import MoveTarget
from bot.screens.game import MoveControls, Names
from bot.screens.look import arranged
from bot.screens.parts import MOST_OPTIONS, Part, Style, button, chunks, option, rows, select
from bot.screens.text import card, cards, small
from bot.screens.tonk.refusals import refusal
from engine.cards import Cards
from engine.errors import Illegal
from engine.tonk.moves import DRAW, KNOCK, TAKE, Discard, Draw, Hit, Move, Spread, Take
from engine.tonk.spreads import count
from engine.tonk.view import View

MOST_AS_BUTTONS = 6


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


def offered(made: Move, view: View) -> str:
    """A hit also names its target."""
    if not isinstance(made, Hit):
        return move(made)
    spread = view.spreads[made.number - 1]
    return f"{move(made)} ({card(spread[0])}–{card(spread[-1])})"


def controls(view: View, names: Names, position: MoveTarget, chosen: Cards) -> MoveControls:
    return MoveControls(
        _after_drawing(view, position) if view.drawn else _before_drawing(view, position)
    )


def _before_drawing(view: View, position: MoveTarget) -> list[Part]:
    draw = _("Draw")
    if not view.stock:
        draw = (
            _("Draw (ends the deal)")
            if view.rules["stock_out_ends"]
            else _("Draw (turns the pile)")
        )
    knock = _("Knock (count {number})").format(number=count(view.hand))
    return [
        small(refusal(Illegal(view.no_knock), view)) if view.no_knock else None,
        *rows(
            button(draw, position.move(DRAW), Style.MAIN),
            button(
                _("Take {card}").format(card=card(view.pile[-1])), position.move(TAKE), Style.MAIN
            ),
            None if view.no_knock else button(knock, position.move(KNOCK), Style.DANGER),
        ),
    ]


def _after_drawing(view: View, position: MoveTarget) -> list[Part]:
    lays = [made for made in view.legal() if isinstance(made, (Spread, Hit))]
    lays.sort(key=lambda made: -len(made.cards))
    parts: list[Part] = []
    if len(lays) <= MOST_AS_BUTTONS:
        parts += rows(
            *(button(offered(made, view), position.move(made), Style.GO) for made in lays)
        )
    else:
        parts += [
            select(
                _("Spread or hit"),
                position.moves(which),
                [option(offered(made, view), made) for made in some],
            )
            for which, some in enumerate(chunks(lays, MOST_OPTIONS))
        ]
    discards = [button(card(one), position.move(Discard(one))) for one in arranged(view.hand)]
    return [*parts, _("Discard one card to end your turn:"), *rows(*discards)]
