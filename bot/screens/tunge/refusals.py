"""What is wrong with those cards, in Tunge."""

from bot.language import _, ngettext
from bot.screens.text import code, listed, rank, ranks
from engine.errors import Illegal
from engine.tunge.combinations import after_aces, combinations, in_laying_order
from engine.tunge.moves import Refused
from engine.tunge.view import View

_MOST_NAMED = 2


def no_play(view: View) -> str:
    """For a seat with no legal play: it holds no combination, or only repeats."""
    barred = [cards for cards in combinations(view.hand) if cards == tuple(sorted(cards))]
    if not barred:
        return _("You have no combination to play.")
    previous = code(ranks(view.previous))
    if len(barred) > _MOST_NAMED:
        text = _("With the stock empty, all your combinations are barred: they repeat {previous}.")
        return text.format(previous=previous)
    text = ngettext(
        "With the stock empty, {cards} is barred: it only repeats {previous}.",
        "With the stock empty, {cards} are barred: they only repeat {previous}.",
        len(barred),
    )
    return text.format(cards=listed([code(ranks(cards)) for cards in barred]), previous=previous)


def refusal(illegal: Illegal, view: View) -> str:
    cards = code(ranks(illegal.cards))
    match illegal.reason:
        case Refused.SINGLE:
            return _(
                "A single card is never a combination. Add a neighbour, the same rank, or an ace."
            )
        case Refused.GAP:
            rest = after_aces(illegal.cards)
            held = {card.rank for card in rest}
            missing = [rank(each) for each in range(min(held), max(held)) if each not in held]
            text = ngettext(
                "{cards} is not a run: the {missing} is missing.",
                "{cards} is not a run: the {missing} are missing.",
                len(missing),
            )
            return text.format(cards=code(ranks(rest)), missing=listed(missing))
        case Refused.MIXED:
            text = _("{cards} is neither a run nor all of one rank.")
            return text.format(cards=code(ranks(after_aces(illegal.cards))))
        case Refused.REPEAT:
            text = _("With the stock empty, {cards} only repeats {previous}. One card must be new.")
            return text.format(cards=cards, previous=code(ranks(view.previous)))
        case Refused.NO_STOCK:
            return _("The stock is empty, so there is no drawing.")
        case Refused.MUST_DRAW:
            return _("You can pass only when the stock is empty. Until then, you draw.")
        case Refused.MUST_PLAY:
            return _("At this table you may pass only if you have no play, and you have one.")
    text = _("Aces go first, and a run goes in order: {cards}.")
    return text.format(cards=code(ranks(in_laying_order(illegal.cards))))
