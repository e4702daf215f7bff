"""What each game adds to the screens. The shared screens know a game through this alone."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

from msgspec import Struct

from bot.screens.controls import MoveTarget
from bot.screens.parts import Component, Part, Shown
from engine.cards import Cards
from engine.errors import Illegal
from engine.game import Deal, Why

Names = Sequence[str]
"""By seat, as typed: escape them for a message."""


class MoveControls(Struct, frozen=True):
    parts: list[Part]
    buttons: list[Component] = []
    """These share the last row with Hint and Refresh."""


class LessonStep(Struct, frozen=True):
    """One step of a lesson. The learner has seat 0, and makes one move."""

    deal: Deal
    task: str
    is_right: Callable[[Any], bool]
    correction: str
    praise: str


class GameScreen(Protocol):
    title: str

    def summary(self) -> str: ...

    def house_rule(self, name: str, value: bool | int) -> tuple[str, str]:
        """Its short name, and what it does."""

    def rules(self) -> list[Part]:
        """All that a newcomer needs, on one phone screen."""

    def more_rules(self) -> list[Part]: ...

    def lesson(self) -> list[LessonStep]: ...

    def board(self, view: Any) -> Shown: ...

    def on_the_table(self, view: Any) -> list[str]:
        """The board in words."""

    def story(self, view: Any, names: Names) -> list[str]:
        """The last few turns, a line each, oldest first."""

    def news(self, view: Any) -> tuple[Cards, str]:
        """The cards that this seat has just gained, and a sentence about them."""

    def worth(self, hand: Cards) -> str: ...

    def controls(
        self, view: Any, names: Names, position: MoveTarget, chosen: Cards
    ) -> MoveControls: ...

    def move(self, move: Any) -> str:
        """A move as a short order, fit for a button."""

    def refusal(self, illegal: Illegal, view: Any) -> str: ...

    def reason(self, why: Why) -> str: ...

    def ending(self, view: Any, names: Names) -> list[str]:
        """How the deal ended, and why."""

    def score(self, view: Any, seat: int) -> str:
        """How a seat's score for the deal comes about."""

    def feats(self, feats: Mapping[str, int]) -> list[str]: ...
