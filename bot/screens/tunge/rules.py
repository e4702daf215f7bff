"""Tunge's rules, as the chat tells them."""

from bot.language import _
from bot.pictures import Examples
from bot.screens.parts import Part, Shown
from bot.screens.text import ranks
from engine.cards import read_cards

_COMBINATIONS = tuple(map(read_cards, ["4C 5H 6S", "JC JD JS", "AH KS"]))


def summary() -> str:
    return _("Shed your cards in runs and sets, and make the next player pick up.")


def house_rule(name: str, value: bool | int) -> tuple[str, str]:
    return {
        "pickup_ends_turn": (
            _("A pick-up ends the turn"),
            _("Whoever is made to pick up also loses that turn."),
        ),
    }[name]


def rules() -> list[Part]:
    return [
        _(
            "Empty your hand first. Each turn, play one combination or draw a card. Suits never "
            "matter."
        ),
        Shown(Examples(_COMBINATIONS), ", ".join(map(ranks, _COMBINATIONS))),
        _("- `4-5-6`: a **run** of two or more"),
        _("- `J-J-J`: a **set** of one rank"),
        _("- `A-K`: an **ace**, then any card or combination"),
        _(
            "For each rank that matches the previous combination, the next player **picks up** a "
            "card."
        ),
        _("Cards left in your hand score against you. The lowest total wins."),
    ]


def more_rules() -> list[Part]:
    return [
        _(
            "**Aces** are always laid first: `A-Q-K`, `A-A-5-6`. Runs go up or down, and never "
            "wrap round."
        ),
        _(
            "**Pick-ups** pair cards one against one: on `6-7-8`, `7-8-9` makes two, and `7-7` "
            "only one."
        ),
        _("**When the stock is empty**"),
        _("- You pass instead of drawing, even if you could play."),
        _(
            "- Pick-ups come off the top of the pile, so a run's direction decides which cards "
            "you hand over."
        ),
        _("- Cards picked up leave the previous combination."),
        _("- You may not only repeat it: on `5-6-7`, `5-6` is forbidden, but `7-7` is allowed."),
        _(
            "**A deal ends** when a hand is empty, or when everyone passes in a row. An ace "
            "scores 11, and J, Q and K score 10."
        ),
    ]
