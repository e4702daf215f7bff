"""Opening a public table: by command, with or without invitations, or as a rematch."""

import asyncio
from collections.abc import Sequence
from weakref import WeakValueDictionary

from msgspec.structs import replace

from bot.actions.caller import Caller
from bot.actions.invitations import Invitations, Member
from bot.actions.routing import handles
from bot.actions.solo import Solo
from bot.language import _
from bot.screens import controls, refusals
from bot.screens.controls import Request
from bot.screens.invitation import Accept, NewTable, not_mentioned
from bot.screens.parts import Style, button, rows
from bot.tables.kinds import CHALLENGE, OPEN, PRACTICE
from bot.tables.lobby import default_options
from bot.tables.profiles import Profiles
from bot.tables.refusals import No, Refusal
from bot.tables.service import Tables
from bot.tables.spec import TableSpec
from bot.tables.table import Table
from db.values import Options, Seat
from engine.games import GAMES


class OpenTable(Request, frozen=True):
    """The command `start`. `options` has those that were given, in place of the server's."""

    computers: int
    options: dict[str, object]
    invited: Sequence[Member] = ()


class Opening:
    """The ways in which a person opens a table in a channel."""

    def __init__(
        self, tables: Tables, profiles: Profiles, invitations: Invitations, solo: Solo
    ) -> None:
        self._tables = tables
        self._profiles = profiles
        self._invitations = invitations
        self._solo = solo
        self._rematching: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @handles(NewTable)
    async def new_table(self, caller: Caller, control: NewTable) -> None:
        await self.start(caller, OpenTable(0, {}))

    @handles(OpenTable)
    async def start(self, caller: Caller, request: OpenTable) -> None:
        options = replace(default_options(GAMES[caller.game], caller.settings), **request.options)
        await self._open(caller, caller.game, options, request.computers, request.invited)

    @handles(controls.Rematch)
    async def rematch(self, caller: Caller, control: controls.Rematch) -> None:
        """Challenge the same people again, or accept if one of them pressed first."""
        past = await caller.table(self._tables, control.table_id)
        if not past.ending:
            raise Refusal(No.STILL_IN_PLAY)
        if past.seat_of(caller.user_id) is None:
            raise Refusal(No.NOT_IN_MATCH, game=past.game_name)
        if not past.kind.rematch:
            raise Refusal(No.UNKNOWN_CONTROL)
        computers = len(past.seats) - len(past.people)
        if not past.kind.public:
            await self._solo.begin(caller, past.game_name, past.options, computers)
            return
        others = [
            Member(player.user_id, player.name)
            for seat in past.seats
            if (player := seat.player) and player.user_id and player.user_id != caller.user_id
        ]
        async with self._rematching.setdefault(past.id, asyncio.Lock()):
            for lobby in self._tables.of_person(caller.server_id, caller.user_id):
                if lobby.expects(caller.user_id) and _is_rematch(lobby, past):
                    await self._invitations.accept(caller, Accept(lobby.id))
                    return
            at_once = past.one_player
            await self._open(caller, past.game_name, past.options, computers, others, at_once)

    async def _open(
        self,
        caller: Caller,
        game: str,
        options: Options,
        computers: int,
        invited: Sequence[Member],
        at_once: bool = False,
    ) -> None:
        """Open a table and answer with it, or else tell the caller why not."""
        if not await caller.may_open_here():
            return
        host = await caller.enrol(self._profiles)
        spec = TableSpec(
            kind=CHALLENGE if invited else PRACTICE if at_once else OPEN,
            game_name=game,
            server_id=caller.server_id,
            channel_id=caller.channel_id,
            options=options,
            language=caller.look.language if computers and not invited else caller.public_language,
            seats=(Seat(host), *[Seat()] * computers),
            salt=str(caller.interaction_id) if at_once else None,
        )
        try:
            table = await self._invitations.open(spec, invited)
        except Refusal as refusal:
            own = self._tables.seating(caller.channel_id, caller.user_id)
            if own is None or refusal.reason is not No.SEATED_ELSEWHERE:
                raise
            await _point_to(caller, own, refusal)
            return
        # Nothing is awaited between the opening and this answer, so the table is not also posted.
        await caller.post(table)
        if invited or at_once:
            # The cards can come with no further click of theirs, and need somewhere to show.
            await caller.show_hand(table, refusal=not_mentioned(table.view()), anew=True)


def _is_rematch(lobby: Table, past: Table) -> bool:
    return lobby.game_name == past.game_name and set(lobby.user_ids) <= set(past.user_ids)


async def _point_to(caller: Caller, own: Table, refusal: Refusal) -> None:
    label = _("Go to your table")
    await caller.tell(
        refusals.of_table(refusal, own.game_name),
        f"[{label}]({caller.delivery.link(own)})",
        *rows(button(_("My hand"), controls.NewHand(own.id), Style.MAIN)),
    )
