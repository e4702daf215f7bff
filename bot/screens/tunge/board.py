"""What everyone sees of a deal of Tunge: the shared cards, the last turns, the end."""

from itertools import takewhile

from bot.language import _, ngettext
from bot.pictures import Felt
from bot.screens.game import Names
from bot.screens.parts import Shown
from bot.screens.text import cards, code, dotted, escaped, ranks, stacks, unbroken
from engine.cards import Cards
from engine.tunge.combinations import points
from engine.tunge.events import Drew, Passed, PickedUp, Played, StockRanOut
from engine.tunge.view import View

RECENT_EVENTS = 12
_LONGEST_SUM = 4


def board(view: View) -> Shown:
    return Shown(Felt(view.stock > 0, view.previous), stacks(cards(view.previous), view.stock))


def on_the_table(view: View) -> list[str]:
    return [stacks(code(ranks(view.previous)) if view.previous else "", view.stock)]


def story(view: View, names: Names) -> list[str]:
    """A play reads as it did on its button: "Ana: 7-8-9 · Bo +2"."""
    recent = view.events[-RECENT_EVENTS:]
    since = list(takewhile(lambda event: not view.is_own_move(event), reversed(recent)))
    # Of the reader's own move, only what came of it is told.
    lines = [""] if len(since) < len(recent) else []
    for event in reversed(since):
        name = escaped(names[event.seat])
        match event:
            case Played():
                lines.append(f"{name}: {code(ranks(event.cards))}")
            case Drew():
                lines.append(_("{name} drew").format(name=name))
            case Passed():
                lines.append(_("{name} passed").format(name=name))
            case PickedUp() if lines and event.seat != view.seat:
                lines[-1] = dotted(lines[-1], _picked_up(event, name, briefly=bool(lines[-1])))
            case StockRanOut() if lines:
                lines[-1] = dotted(lines[-1], "**" + _("stock empty") + "**")
    return list(filter(None, lines))


def news(view: View) -> tuple[Cards, str]:
    """What the seat has gained with its last move, and since."""
    drawn: Cards = ()
    picked: Cards = ()
    lost_turn = False
    for event in reversed(view.events):
        if view.is_own_move(event):
            drawn = event.off_stock if isinstance(event, Drew) else ()
            break
        if isinstance(event, PickedUp) and event.seat == view.seat:
            picked, lost_turn = event.off_stock + event.off_pile + picked, event.lost_turn
    sentences = [
        _("You drew {card}.").format(card=code(cards(drawn))) if drawn else "",
        _("You picked up {number}: {cards}.").format(number=len(picked), cards=code(cards(picked)))
        if picked
        else "",
        _("That cost you a turn.") if lost_turn else "",
    ]
    return drawn + picked, " ".join(filter(None, sentences))


def worth(hand: Cards) -> str:
    number = points(hand)
    return ngettext("{number} point", "{number} points", number).format(number=number)


def ending(view: View, names: Names) -> list[str]:
    last = view.events[-1]
    if not isinstance(last, Played):
        return [_("Everyone passed, so the lowest hand wins.")]
    own = last.seat == view.seat
    text = _("You went out with {cards}.") if own else _("{name} went out with {cards}.")
    return [text.format(name=escaped(names[last.seat]), cards=code(unbroken(ranks(last.cards))))]


def score(view: View, seat: int) -> str:
    hand = view.shown[seat]
    if not 1 < len(hand) <= _LONGEST_SUM:
        return worth(hand)
    return f"{' + '.join(str(points((card,))) for card in hand)} = {worth(hand)}"


def _picked_up(event: PickedUp, name: str, *, briefly: bool) -> str:
    number = len(event.matched)
    text = "{name} +{number}" if briefly else _("{name} picked up {number}")
    return dotted(
        text.format(name=name, number=number), _("turn lost") if event.lost_turn else None
    )
