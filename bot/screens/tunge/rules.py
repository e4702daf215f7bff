"""Tunge's rules, as the chat tells them."""

from bot.language import N_, _
from bot.pictures import Examples
from bot.screens.parts import Part, Shown
from bot.screens.text import ranks
from engine.cards import read_cards
from engine.house_rules import Rules

_COMBINATIONS = tuple(map(read_cards, ["4C 5H 6S", "JC JD JS", "AH KS"]))
_HOUSE_RULES = {
    "pickup_ends_turn": (
        N_("A pick-up ends the turn"),
        N_("Whoever is made to pick up also loses that turn."),
    ),
    "must_play": (
        N_("Must play"),
        N_("With the stock empty, you may pass only if you have no play."),
    ),
    "short_stock": (
        N_("Short stock"),
        N_("The stock keeps only 4 cards, so two or three players also reach the endgame."),
    ),
}


def summary() -> str:
    return _("Shed your cards in runs and sets, and make the next player pick up.")


def house_rule(name: str, value: bool | int) -> tuple[str, str]:
    label, meaning = _HOUSE_RULES[name]
    return _(label), _(meaning)


def preset(name: str) -> tuple[str, str]:
    return _("Standard"), _("The Serbian rules, with no house rule.")


def suggestion(rules: Rules, players: int) -> str | None:
    if players != 2 or rules["short_stock"]:
        return None
    return _("For two, try **Short stock** in **Options**.")


def rules(house_rules: Rules) -> list[Part]:
    return [
        _("Empty your hand first. Each turn, lay one combination on the pile, or draw a card."),
        Shown(Examples(_COMBINATIONS), ", ".join(map(ranks, _COMBINATIONS))),
        _("- `4-5-6`: a **run** of two or more"),
        _("- `J-J-J`: a **set** of one rank"),
        _("- `A-K`: an **ace**, then any card or combination"),
        _("For each of your cards that matches the last play, the next player **picks up** one."),
        _("Suits never matter. Cards left in your hand score against you."),
    ]


def more_rules(house_rules: Rules) -> list[Part]:
    return [
        _("**Aces** go first: `A-Q-K`. Runs go up or down, and never wrap round."),
        _("**Pick-ups** pair off one to one: on `6-7-8`, `7-8-9` makes two, and `7-7` one."),
        _("**When the stock is empty**"),
        _("- If you cannot play, you pass.")
        if house_rules["must_play"]
        else _("- You may pass instead of playing."),
        _("- Pick-ups come off the top of the pile, and no longer count as played."),
        _("- You may not just repeat: on `5-6-7`, `5-6` is barred, but `7-7` is not."),
        _(
            "**A deal ends** when a hand is empty or everyone passes. An ace scores 11, and J, Q "
            "and K 10. The lowest total wins."
        ),
    ]
