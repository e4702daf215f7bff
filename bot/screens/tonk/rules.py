"""Tonk's rules, as the chat tells them."""

from bot.language import N_, _, ngettext
from bot.pictures import Examples
from bot.screens.parts import Part, Shown
from bot.screens.text import cards, small
from engine.cards import read_cards
from engine.games import GAMES
from engine.house_rules import Rules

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
        N_("Tonk! pays double"),
        N_("Going out without a discard is paid 2 points, not 1."),
    ),
    "low_hand_wins": (
        N_("A low hand wins"),
        N_("A dealt count of 15 or less wins at once, for 2 points from each."),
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
    meaning = ngettext(
        "Knock only after {number} turn in a deal.",
        "Knock only after {number} turns in a deal.",
        value,
    )
    return label.format(number=value), meaning.format(number=value)


def preset(name: str) -> tuple[str, str]:
    if name == "classic":
        return _("American"), _(
            "The usual variations, for up to four. A knock is also called a drop."
        )
    return "TonkBit", _("The Danish rules, for two or three.")


def rules(house_rules: Rules) -> list[Part]:
    american = GAMES["tonk"].presets["classic"].items() <= house_rules.items()
    return [
        _("Empty your hand, or have the lowest **count**: an ace is 1, and J, Q and K are 10."),
        _("1. **Draw** from the stock, or **take** from the pile."),
        _("2. You may lay a **spread**, like those below, or **hit**: add to anyone's spread."),
        _("3. **Discard** one card."),
        Shown(Examples(_SPREADS), ", ".join(map(cards, _SPREADS))),
        _("Or **knock** instead of drawing. If anyone's count is as low as yours, you are caught."),
        _("A knock is also called a **drop**.") if american else None,
    ]


def more_rules(house_rules: Rules) -> list[Part]:
    """Whatever a house rule changes is left to that rule's own line."""
    details = [
        _("A **spread** is three or more of one rank, or in a row in one suit. The ace is low."),
        None
        if house_rules["stock_out_ends"]
        else _("Drawing from an empty stock turns the pile over, unshuffled."),
        _("After 200 turns, the lowest count wins."),
    ]
    return [
        _("**Points:** the highest total wins."),
        _("- Discard your last card, or knock with the lowest count: everyone pays you 1."),
        None
        if house_rules["tonk_out_double"]
        else _("- **Tonk!** Go out without a discard: everyone pays you 1."),
        _(
            "- Get caught: you pay 2 to each player as low as you. Among the others, the lowest "
            "gets 1 from the rest."
        ),
        *map(small, filter(None, details)),
    ]
