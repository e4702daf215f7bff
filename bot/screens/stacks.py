"""The pile and the stock, in words."""

from bot.language import _
from bot.screens.text import card_count, dotted


def stacks(on_the_pile: str, stock: int) -> str:
    return dotted(
        _("Pile: {cards}").format(cards=on_the_pile) if on_the_pile else _("Pile: empty"),
        _("Stock: {cards}").format(cards=card_count(stock)) if stock else _("Stock: empty"),
    )
