"""The pile and the stock, in words."""

from bot.language import _
from bot.screens.text import dotted


def stacks(on_the_pile: str, stock: int) -> str:
    pile = _("Pile {cards}").format(cards=on_the_pile or "–")
    return dotted(pile, _("Stock {number}").format(number=stock))
