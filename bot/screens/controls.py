"""Buttons and selects. Each is declared once, and that declaration writes and reads its id.

An id is a verb and the control's fields, joined by colons. It holds all that a click needs, so
it outlives any restart. Old messages keep their ids for ever: a released control keeps its verb
and its fields, and a new field goes last, with a default.
"""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Self

import msgspec
from msgspec import Meta, Struct

from bot.tables.refusals import No, Refusal
from engine.cards import DECK, Card, Cards, read_card
from engine.errors import Unreadable
from engine.game import Move
from engine.games import GAMES

Id = Annotated[int, Meta(ge=-1, le=2**63 - 1)]
"""A number that fits a database's column."""
GameName = Annotated[str, Meta(pattern=f"^({'|'.join(GAMES)})$")]

CHOSEN: Any = ""
"""In a select's id, the field that the reader's choice fills in."""
OWN_TABLE = 0
"""In place of a table's id, for a command: the table at which the caller sits."""


class Request(Struct, frozen=True):
    """Something that a person asks for, by a command or by a control."""


class Control(Request, frozen=True, array_like=True, forbid_unknown_fields=True):
    """A request that a button or a select can make. Its tag is its verb, and `str` its id."""

    @classmethod
    def verb(cls) -> str:
        return str(cls.__struct_config__.tag)

    @classmethod
    def read(cls, id: str, chosen: Sequence[str] = ()) -> Self | None:
        """The control that has this id, if it is of this class."""
        words = id.split(":")
        if chosen and CHOSEN in words:
            words[words.index(CHOSEN)] = chosen[0]
        try:
            return msgspec.convert(words, cls, strict=False)
        except msgspec.ValidationError:
            return None

    def __str__(self) -> str:
        values = msgspec.to_builtins(self)  # The verb, then the fields.
        for default in reversed(self.__struct_defaults__):
            if values[-1] != default:
                break
            values.pop()
        return ":".join([str(int(value) if type(value) is bool else value) for value in values])


class AtTable(Control, frozen=True):
    """A control that is about one table."""

    table_id: Id


class ForGame(Control, frozen=True):
    """A control that is about one game."""

    game: GameName


class Join(AtTable, frozen=True, tag="join"): ...


class Leave(AtTable, frozen=True, tag="leave"): ...


class AddComputer(AtTable, frozen=True, tag="add"): ...


class RemoveComputer(AtTable, frozen=True, tag="remove"): ...


class Start(AtTable, frozen=True, tag="start"): ...


class Cancel(AtTable, frozen=True, tag="cancel"): ...


class OpenOptions(AtTable, frozen=True, tag="options"): ...


class SetOption(AtTable, frozen=True, tag="option"):
    field: str


class MyHand(AtTable, frozen=True, tag="hand"):
    """My hand, on the table's own message."""


class NewHand(AtTable, frozen=True, tag="mine"):
    """My hand, on any other message, which stays as it is."""


class Refresh(AtTable, frozen=True, tag="refresh"): ...


class MakeMove(AtTable, frozen=True, tag="move"):
    number: int
    """The number of the position that the reader saw."""
    move: str
    which: str
    """Tells apart two controls for one move, since a message's ids must differ."""


class ChooseCards(AtTable, frozen=True, tag="choose"):
    number: int
    others: int
    """The cards chosen in the hand's other selects, as bits: a select reports only its own."""
    which: str


class AskHint(AtTable, frozen=True, tag="hint"):
    number: int | None


class NextDeal(AtTable, frozen=True, tag="next"):
    number: int


class VoteToEnd(AtTable, frozen=True, tag="end"):
    wanted: bool


class TakeWin(AtTable, frozen=True, tag="win"): ...


class CloseTable(AtTable, frozen=True, tag="moderate"): ...


class Rematch(AtTable, frozen=True, tag="rematch"): ...


class SendRecord(AtTable, frozen=True, tag="record"): ...


class Review(AtTable, frozen=True, tag="review"): ...


class StepThrough(AtTable, frozen=True, tag="step"):
    step: int
    which: str
    player_id: Id
    page: int


class ShowRules(ForGame, frozen=True, tag="rules"):
    table_id: Id
    more: bool
    which: str = ""


class ShowShuffle(AtTable, frozen=True, tag="shuffle"): ...


class Learn(ForGame, frozen=True, tag="learn"):
    step: int = 0


class LessonMove(ForGame, frozen=True, tag="move"):
    step: int
    move: str
    which: str


class LessonCards(ForGame, frozen=True, tag="choose"):
    step: int
    others: int
    which: str


class Practise(ForGame, frozen=True, tag="practise"): ...


class Daily(ForGame, frozen=True, tag="daily"):
    """Begins or resumes today's deal, or shows its result."""


class DailyBoard(ForGame, frozen=True, tag="dailyboard"):
    period: str = ""
    """A day's number, or `month` or `last`. Empty for today."""
    page: int = 0
    which: str = ""


class DailySettings(Control, frozen=True, tag="dailysettings"):
    field: str = ""
    """Empty to show the settings as they are."""


class ShowBoard(ForGame, frozen=True, tag="board"):
    board: str
    period: str
    order: str
    page: int
    which: str


class ShowHistory(ForGame, frozen=True, tag="history"):
    player_id: Id
    page: int


class ShowDefaults(ForGame, frozen=True, tag="defaults"): ...


class SetDefault(ForGame, frozen=True, tag="option"):
    field: str


class ExportBoards(ForGame, frozen=True, tag="export"): ...


class ChangeSettings(Control, frozen=True, tag="settings"):
    field: str
    """Empty to show the settings as they are."""


class ChangePreferences(Control, frozen=True, tag="prefer"):
    field: str
    """Empty to show the preferences as they are."""


class SendData(Control, frozen=True, tag="data"): ...


class Erase(Control, frozen=True, tag="erase"):
    answer: str
    """Empty to ask the question."""


class MoveTarget(Struct, frozen=True):
    """Where a hand's moves go: a table's id and position, or a lesson's game and step."""

    place: int | str
    number: int

    def move(self, move: Move, which: str = "") -> Control:
        if isinstance(self.place, str):
            return LessonMove(self.place, self.number, str(move), which)
        return MakeMove(self.place, self.number, str(move), which)

    def moves(self, which: int = 0) -> Control:
        """The id of a select whose values are moves."""
        return self.move(CHOSEN, str(which))

    def choose(self, which: int, elsewhere: Iterable[Card]) -> Control:
        """The id of a select whose values are cards."""
        others = sum(1 << card for card in elsewhere)
        if isinstance(self.place, str):
            return LessonCards(self.place, self.number, others, str(which))
        return ChooseCards(self.place, self.number, others, str(which))


def cards_chosen(others: int, names: Sequence[str]) -> Cards:
    """All the cards that are chosen in a hand: those in a select's id, and its own values."""
    try:
        own = set(map(read_card, names))
    except Unreadable:
        raise Refusal(No.UNKNOWN_CONTROL) from None
    return tuple(card for card in DECK if others >> card & 1 or card in own)
