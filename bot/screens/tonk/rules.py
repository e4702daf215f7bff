"""Tonk's rules, as the chat tells them."""

from bot.language import N_, _, ngettext
from bot.pictures import Examples
from bot.screens.parts import Part, Shown
from bot.screens.text import cards
from engine.cards import read_cards

_SPREADS = tuple(map(read_cards, ["8C 8D 8S", "4H 5H 6H"]))
_SWITCHES = {
    "instant_win": (
        N_("Instant win"),
        N_("A dealt count of 49 or 50 wins at once, for 2 points from each."),
    ),
    "stock_out_ends": (
        N_("Empty stock ends the deal"),
        N_("Drawing from an empty stock ends the deal; the lowest count wins."),
    ),
    "hit_delays_knock": (
        N_("A hit delays a knock"),
        N_("If someone hits your spread, you cannot knock on your next turn."),
    ),
    "tonk_out_double": (
        N_("Double for no discard"),
        N_("Going out with a spread or a hit is paid 2 points, not 1."),
    ),
    "four_players": (N_("Four players"), N_("A fourth player may sit.")),
}


def summary() -> str:
    return _("Lay down spreads, keep your count low, and knock when you think it is the lowest.")


def house_rule(name: str, value: bool | int) -> tuple[str, str]:
    if name != "wait_turns":
        return _(_SWITCHES[name][0]), _(_SWITCHES[name][1])
    if not value:
        return _("Knock at once"), _("You may knock on your first turn.")
    label = ngettext("Knock after {number} turn", "Knock after {number} turns", value)
    return label.format(number=value), _("Nobody may knock earlier in a deal.")


def rules() -> list[Part]:
    return [
        _(
            "Empty your hand, or knock with the lowest **count**: an ace is 1, and J, Q and K are "
            "10."
        ),
        _("1. **Draw** from the stock, or **take** from the pile."),
        _(
            "2. If you like, **spread** three or more of one rank or in a suit's run, and **hit** "
            "cards onto anyone's spread."
        ),
        _("3. **Discard** one card."),
        Shown(Examples(_SPREADS), ", ".join(map(cards, _SPREADS))),
        _("Or **knock** instead of drawing. If anyone's count is as low as yours, you are caught."),
    ]


def more_rules() -> list[Part]:
    return [
        _("**Points** pass from player to player, and the highest total wins."),
        _("- Go out, or knock with the lowest count: everyone pays you 1."),
        _(
            "- Get caught: you pay 2 to each player as low as you. The lowest of the others also "
            "gets 1 from each of them with more."
        ),
        _("- After 200 turns the lowest count gets 1 from everyone with more."),
        _(
            "The ace is low only: `A-2-3` is a run, and `Q-K-A` is not. Spreads are never "
            "rearranged."
        ),
        _("You may discard the card that you took, and you need no last discard to go out."),
        _("Drawing from an empty stock turns the pile over, unshuffled."),
    ]
