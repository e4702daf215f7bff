"""What everyone sees of a deal of Tunge: the shared cards, the last turns, the end."""

from bot.language import _, ngettext
from bot.pictures import Board
from bot.screens.game import Names
from bot.screens.parts import Shown
from bot.screens.stacks import stacks
from bot.screens.text import cards, code, escaped, listed, rank, ranks
from engine.cards import Cards
from engine.tunge.combinations import points
from engine.tunge.events import Drew, Passed, PickedUp, Played, StockRanOut
from engine.tunge.view import View

RECENT_EVENTS = 9


def board(view: View) -> Shown:
    alt = stacks(cards(view.previous), view.stock)
    return Shown(Board(view.stock, len(view.pile), view.previous), alt)


def on_the_table(view: View) -> list[str]:
    return [stacks(code(ranks(view.previous)) if view.previous else "", view.stock)]


def story(view: View, names: Names) -> list[str]:
    lines: list[str] = []
    for event in view.events[-RECENT_EVENTS:]:
        name = escaped(names[event.seat])
        match event:
            case Played():
                lines.append(
                    _("{name} played {cards}.").format(name=name, cards=code(ranks(event.cards)))
                )
            case Drew():
                lines.append(_("{name} drew a card.").format(name=name))
            case Passed():
                lines.append(_("{name} passed.").format(name=name))
            case PickedUp() if lines:
                lines[-1] += " " + _picked_up(event, name)
            case StockRanOut() if lines:
                endgame = _(
                    "The stock is empty: pass instead of drawing, pick-ups come off the pile, and "
                    "no repeats."
                )
                lines[-1] += f" **{endgame}**"
    return lines


def news(view: View) -> tuple[Cards, str]:
    """What the seat has gained with its last move, and since."""
    drawn: Cards = ()
    picked: Cards = ()
    for event in reversed(view.events):
        if event.seat != view.seat or isinstance(event, StockRanOut):
            continue
        if not isinstance(event, PickedUp):
            drawn = event.off_stock if isinstance(event, Drew) else ()
            break
        picked = event.off_stock + event.off_pile + picked
    sentences = [
        _("You drew {card}.").format(card=code(cards(drawn))) if drawn else "",
        _("You picked up {number}: {cards}.").format(number=len(picked), cards=code(cards(picked)))
        if picked
        else "",
    ]
    return drawn + picked, " ".join(filter(None, sentences))


def worth(hand: Cards) -> str:
    return _points(points(hand))


def ending(view: View, names: Names) -> list[str]:
    last = view.events[-1]
    if isinstance(last, Played):
        text = _("{name} went out with {cards}.")
        return [text.format(name=escaped(names[last.seat]), cards=code(ranks(last.cards)))]
    return [_("Everyone passed, so the lowest hand wins.")]


def score(view: View, seat: int) -> str:
    hand = view.shown[seat]
    total = f"**{worth(hand)}**"
    return (
        f"{' + '.join(str(points((card,))) for card in hand)} = {total}" if len(hand) > 1 else total
    )


def _points(number: int) -> str:
    return ngettext("{number} point", "{number} points", number).format(number=number)


def _picked_up(event: PickedUp, name: str) -> str:
    number = len(event.matched)
    matched = listed([rank(card.rank) for card in event.matched])
    sentences = [
        ngettext(
            "The {ranks} matched, so {name} picked up {number}.",
            "The {ranks} matched, so {name} picked up {number}.",
            number,
        ).format(ranks=matched, name=name, number=number)
    ]
    if event.off_pile:
        sentences.append(_("Off the pile: {cards}.").format(cards=code(cards(event.off_pile))))
    if event.lost_turn:
        sentences.append(_("That costs the turn."))
    return " ".join(sentences)
