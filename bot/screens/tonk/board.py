"""What everyone sees of a deal of Tonk: the shared cards, the last turns, the end."""

from collections.abc import Callable
from itertools import groupby

from bot.language import _, ngettext
from bot.pictures import Board
from bot.screens.game import Names
from bot.screens.parts import Shown
from bot.screens.seats import these
from bot.screens.stacks import stacks
from bot.screens.text import card, cards, code, dotted, escaped, listed, signed, small
from engine.cards import Cards
from engine.tonk.events import (
    Added,
    Discarded,
    Drew,
    Event,
    FoundNoStock,
    Knocked,
    Laid,
    Took,
    TurnedOver,
)
from engine.tonk.payments import Payment
from engine.tonk.spreads import count
from engine.tonk.view import View

RECENT_TURNS = 3
_MOST_EVENTS_IN_A_TURN = 8


def board(view: View) -> Shown:
    alt = dotted(*_in_words(view, str))
    return Shown(Board(view.stock, len(view.pile), view.pile[-1:], view.spreads), alt)


def on_the_table(view: View) -> list[str]:
    return _in_words(view, code)


def story(view: View, names: Names) -> list[str]:
    recent = view.events[-RECENT_TURNS * _MOST_EVENTS_IN_A_TURN :]
    turns = [(seat, list(events)) for seat, events in groupby(recent, lambda event: event.seat)]
    if view.drawn and view.turn is not None and view.turn == view.seat:
        turns.pop()  # Their hand already shows what they are in the middle of.
    return [
        f"{escaped(names[seat])} {listed([_deed(event) for event in events])}."
        for seat, events in turns[-RECENT_TURNS:]
    ]


def news(view: View) -> tuple[Cards, str]:
    if view.drawn and view.turn == view.seat:
        for event in reversed(view.events):
            if isinstance(event, (Drew, Took)) and event.card:
                text = _("You drew {card}.") if isinstance(event, Drew) else _("You took {card}.")
                return (event.card,), text.format(card=code(card(event.card)))
    return (), ""


def worth(hand: Cards) -> str:
    return _("count {number}").format(number=count(hand))


def ending(view: View, names: Names) -> list[str]:
    return [_why(view, names), *(small(_paid(payment, view, names)) for payment in view.payments)]


def score(view: View, seat: int) -> str:
    points = view.outcome.scores[seat] if view.outcome else 0
    return dotted(worth(view.shown[seat]), f"**{signed(points)}**")


def _in_words(view: View, marked: Callable[[str], str]) -> list[str]:
    spreads = [
        _("Spread {number}: {cards}").format(number=number, cards=marked(cards(laid)))
        for number, laid in enumerate(view.spreads, 1)
    ]
    return [stacks(marked(card(view.pile[-1])) if view.pile else "", view.stock), *spreads]


def _deed(event: Event) -> str:
    """Each follows the player's name: "Ana drew and discarded 9♣."."""
    match event:
        case TurnedOver():
            return _("turned the pile over")
        case Drew():
            return _("drew")
        case Took():
            return _("took {card}").format(card=code(card(event.card)))
        case Laid():
            return _("spread {cards}").format(cards=code(cards(event.cards)))
        case Added():
            return _("hit spread {number} with {cards}").format(
                number=event.number, cards=code(cards(event.cards))
            )
        case Discarded():
            return _("discarded {card}").format(card=code(card(event.card)))
        case Knocked():
            return _("knocked")
    return _("found the stock empty")


def _why(view: View, names: Names) -> str:
    outcome, last = view.outcome, view.events[-1] if view.events else None
    winners = these(names, outcome.winners if outcome else ())
    if last is None:
        if winners:
            return _("{name} was dealt a count of 49 or 50, and wins at once.").format(name=winners)
        return _("Several were dealt a count of 49 or 50, so nobody pays.")
    name, own = escaped(names[last.seat]), count(view.shown[last.seat])
    match outcome and outcome.ending:
        case "knock":
            return _("{name} knocked with {count}, the lowest count.").format(name=name, count=own)
        case "caught":
            return _("{name} knocked with {count}, and was caught.").format(name=name, count=own)
        case "out" if isinstance(last, Discarded):
            return _("{name} went out.").format(name=name)
        case "out":
            return _("{name} went out without a discard.").format(name=name)
    if isinstance(last, FoundNoStock):
        return _("The stock ran out, so the lowest count wins.")
    return _("Nobody was out after 200 turns, so the lowest count wins.")


def _paid(payment: Payment, view: View, names: Names) -> str:
    payer, payee = escaped(names[payment.payer]), escaped(names[payment.payee])
    text = ngettext(
        "{payer} pays {payee} {number} point",
        "{payer} pays {payee} {number} points",
        payment.points,
    )
    paid = text.format(payer=payer, payee=payee, number=payment.points)
    if view.outcome and view.outcome.ending in ("out", "instant"):
        return paid
    counts = _("count {own} against {other}").format(
        own=count(view.shown[payment.payer]), other=count(view.shown[payment.payee])
    )
    return f"{paid} ({counts})"
