"""What everyone sees of a deal of Tonk: the shared cards, the last turns, the end."""

from collections.abc import Iterator
from itertools import groupby, islice, takewhile
from operator import attrgetter

from bot.language import _, ngettext
from bot.pictures import Felt
from bot.screens.game import Names
from bot.screens.parts import Shown
from bot.screens.text import card, cards, code, dotted, escaped, listed, signed, small, stacks
from bot.screens.tonk.refusals import refusal
from engine.cards import Cards
from engine.errors import Illegal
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


def board(view: View) -> Shown:
    spreads = [
        _("Spread {number}: {cards}").format(number=number, cards=cards(laid))
        for number, laid in enumerate(view.spreads, 1)
    ]
    alt = dotted(stacks(cards(view.pile[-1:]), view.stock), *spreads)
    return Shown(Felt(view.stock > 0, view.pile[-1:], view.spreads), alt)


def on_the_table(view: View) -> list[str]:
    return [stacks(code(card(view.pile[-1])) if view.pile else "", view.stock)]


def laid_by(view: View, seat: int) -> str | None:
    if seat not in view.owners:
        return None
    numbered = enumerate(zip(view.spreads, view.owners, strict=True), 1)
    # No-break spaces keep a spread and its number on one line.
    own = [f"{number}:\u00a0{code(cards(laid))}" for number, (laid, by) in numbered if by == seat]
    return "↳ " + " ".join(own)


def mark(view: View, seat: int) -> str | None:
    """Who may not knock: a player who was hit, or the player to move, if it is too early."""
    barred_now = view.no_knock if seat == view.turn and not view.drawn else None
    if barred_now and seat == view.seat:
        return "🔒 " + refusal(Illegal(barred_now), view)
    return "🔒 " + _("no knock") if barred_now or seat in view.delayed else None


def story(view: View, names: Names) -> list[str]:
    since = takewhile(lambda turn: turn[0] != view.seat, islice(_turns(view), RECENT_TURNS))
    return [f"{escaped(names[seat])} {_deeds(events)}" for seat, events in since][::-1]


def news(view: View) -> tuple[Cards, str]:
    """The sentence about the new card is left to the discards, which it leads to."""
    gain = this_turns_gain(view)
    return (gain.card,) if gain and gain.card else (), ""


def this_turns_gain(view: View) -> Drew | Took | None:
    if not (view.drawn and view.turn == view.seat):
        return None
    return next((each for each in reversed(view.events) if isinstance(each, (Drew, Took))), None)


def worth(hand: Cards) -> str:
    return _("count {number}").format(number=count(hand))


def grouped(hand: Cards) -> tuple[tuple[Cards, ...], Cards]:
    return (hand,), ()


def ending(view: View, names: Names) -> list[str]:
    if not (view.outcome and view.outcome.ending == "out"):
        return [_why(view, names)]
    return [
        _why(view, names),
        small(_("Last turn: {deeds}.").format(deeds=_deeds(next(_turns(view))[1]))),
    ]


def payments(view: View, names: Names) -> list[str]:
    return [_paid(payment, view, names) for payment in view.payments]


def score(view: View, seat: int) -> str:
    points = view.outcome.scores[seat] if view.outcome else 0
    return dotted(worth(view.shown[seat]), f"**{signed(points)}**")


def _turns(view: View) -> Iterator[tuple[int, list[Event]]]:
    """Each turn's seat and its events, the latest turn first."""
    for seat, events in groupby(reversed(view.events), attrgetter("seat")):
        yield seat, list(events)[::-1]


def _deeds(turn: list[Event]) -> str:
    # A turn that went on without taking from the pile began with a draw, which goes without saying.
    return listed([_deed(e) for e in turn if not isinstance(e, Drew) or e is turn[-1]])


def _deed(event: Event) -> str:
    """Each follows the player's name: "Ana took 4♥ and discarded 9♣."."""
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
            hit = _("hit {cards} on {number}")
            return hit.format(number=event.number, cards=code(cards(event.cards)))
        case Discarded():
            return _("discarded {card}").format(card=code(card(event.card)))
        case Knocked():
            return _("knocked")
    return _("found the stock empty")


def _why(view: View, names: Names) -> str:
    if not view.events:
        return _dealt_a_win(view, names)
    last = view.events[-1]
    own = last.seat == view.seat
    match view.outcome and view.outcome.ending:
        case "knock" if own:
            text = _("You knocked with {count}, the lowest count.")
        case "knock":
            text = _("{name} knocked with {count}, the lowest count.")
        case "caught" if own:
            text = _("You knocked with {count}, and were caught.")
        case "caught":
            text = _("{name} knocked with {count}, and was caught.")
        case "out" if isinstance(last, Discarded):
            text = _("You went out.") if own else _("{name} went out.")
        case "out" if own:
            text = _("**Tonk!** You went out without a discard.")
        case "out":
            text = _("**Tonk!** {name} went out without a discard.")
        case _ if isinstance(last, FoundNoStock):
            text = _("The stock ran out, so the lowest count wins.")
        case _:
            text = _("Nobody was out after 200 turns, so the lowest count wins.")
    return text.format(name=escaped(names[last.seat]), count=count(view.shown[last.seat]))


def _dealt_a_win(view: View, names: Names) -> str:
    if not (view.outcome and view.outcome.winners):
        return _("Several were dealt a winning count, so nobody pays.")
    (seat,) = view.outcome.winners
    if seat == view.seat:
        text = _("You were dealt a count of {count}, and win at once.")
    else:
        text = _("{name} was dealt a count of {count}, and wins at once.")
    return text.format(name=escaped(names[seat]), count=count(view.shown[seat]))


def _paid(payment: Payment, view: View, names: Names) -> str:
    points = payment.points
    if payment.payer == view.seat:
        text = ngettext(
            "You pay {payee} {number} point.", "You pay {payee} {number} points.", points
        )
    elif payment.payee == view.seat:
        text = ngettext(
            "{payer} pays you {number} point.", "{payer} pays you {number} points.", points
        )
    else:
        text = ngettext(
            "{payer} pays {payee} {number} point.", "{payer} pays {payee} {number} points.", points
        )
    payer, payee = escaped(names[payment.payer]), escaped(names[payment.payee])
    return text.format(payer=payer, payee=payee, number=points)
