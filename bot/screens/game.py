"""What each game adds to the screens. The shared screens know a game through this alone."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

from msgspec import Struct

from bot.screens.controls import MoveTarget
from bot.screens.parts import Component, Part, Shown
from engine.cards import Cards
from engine.errors import Illegal
from engine.game import Deal, Why
from engine.house_rules import Rules

Names = Sequence[str]
"""By seat, as typed: escape them for a message."""


class MoveControls(Struct, frozen=True):
    """The controls with which a hand offers its moves."""

    parts: list[Part]
    buttons: list[Component] = []
    """These share the last row with Hint and Refresh."""


class LessonStep(Struct, frozen=True):
    """One step of a lesson. The learner has seat 0, and makes one move."""

    deal: Deal
    task: str
    is_right: Callable[[Any], bool]
    correction: str
    """It is true of every legal move that is not right."""
    praise: str


class GameScreen(Protocol):
    """A game's words, pictures and controls. In a seated view, that seat is "you"."""

    title: str

    def summary(self) -> str: ...

    def house_rule(self, name: str, value: bool | int) -> tuple[str, str]:
        """Its short name, and what it does."""

    def preset(self, name: str) -> tuple[str, str]:
        """Its name as people know it, and what it is."""

    def suggestion(self, rules: Rules, players: int) -> str | None:
        """One line for a lobby whose players might enjoy other rules more."""

    def rules(self, house_rules: Rules) -> list[Part]:
        """All that a newcomer needs, on one phone screen."""

    def more_rules(self, house_rules: Rules) -> list[Part]:
        """The rest, without anything that the house rules make untrue."""

    def lesson(self) -> list[LessonStep]: ...

    def board(self, view: Any) -> Shown: ...

    def on_the_table(self, view: Any) -> list[str]:
        """The shared cards, in words."""

    def laid_by(self, view: Any, seat: int) -> str | None:
        """The cards that lie face up before a player."""

    def mark(self, view: Any, seat: int) -> str | None:
        """What a player may not do just now."""

    def story(self, view: Any, names: Names) -> list[str]:
        """The last few turns, a line each, oldest first. A seat is told of those since its own."""

    def news(self, view: Any) -> tuple[Cards, str]:
        """The cards that this seat has just gained, and a sentence about them."""

    def grouped(self, hand: Cards) -> tuple[tuple[Cards, ...], Cards]:
        """A hand as its picture shows it: groups, and cards apart."""

    def worth(self, hand: Cards) -> str: ...

    def controls(
        self,
        view: Any,
        names: Names,
        position: MoveTarget,
        chosen: Cards | None,
        brief: bool = False,
    ) -> MoveControls:
        """A way to every legal move. `chosen` is None until the player asks to choose cards.

        When `brief`, a hint needs room, and any shortcuts should take as little as they can.
        """

    def move(self, move: Any) -> str:
        """A move as a short order, fit for a button."""

    def refusal(self, illegal: Illegal, view: Any) -> str: ...

    def reason(self, why: Why) -> str: ...

    def ending(self, view: Any, names: Names) -> list[str]:
        """How the deal ended, in a sentence; then its last turn, if that adds anything."""

    def payments(self, view: Any, names: Names) -> list[str]:
        """Who pays whom, in a game where points change hands."""

    def score(self, view: Any, seat: int) -> str:
        """How a seat's score for the deal comes about."""

    def feats(self, feats: Mapping[str, int]) -> list[str]: ...
