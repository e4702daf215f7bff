"""Opening a table: by command, as a rematch, or at the end of a lesson."""

import asyncio
from weakref import WeakValueDictionary

from cachetools import TTLCache
from msgspec.structs import replace

from bot.actions.caller import Caller
from bot.actions.routing import handles
from bot.language import _
from bot.screens import controls, refusals
from bot.screens.controls import Request
from bot.screens.parts import Style, button, rows
from bot.tables.kinds import OPEN
from bot.tables.lobby import default_options
from bot.tables.profiles import Profiles
from bot.tables.refusals import No, Refusal
from bot.tables.service import Tables, TableSpec
from bot.tables.table import Table
from bot.tables.view import Phase
from db.values import Options, Seat
from engine.games import GAMES


class OpenTable(Request, frozen=True):
    """The command `start`. `options` has those that were given, in place of the server's."""

    computers: int
    options: dict[str, object]


class Opening:
    """The ways in which a person opens a table."""

    def __init__(self, tables: Tables, profiles: Profiles) -> None:
        self._tables = tables
        self._profiles = profiles
        self._rematches: TTLCache[int, int] = TTLCache(10_000, 3600, tables.now)
        """The id of each recent match's rematch."""
        self._rematching: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @handles(OpenTable)
    async def start(self, caller: Caller, request: OpenTable) -> None:
        defaults = default_options(GAMES[caller.game], caller.settings)
        options = replace(defaults, **request.options)
        await self._open(caller, caller.game, options, request.computers)

    @handles(controls.Rematch)
    async def rematch(self, caller: Caller, control: controls.Rematch) -> None:
        """Open a lobby like a past match's, or join it if someone else pressed first."""
        past = await caller.table(self._tables, control.table_id)
        if not past.ending:
            raise Refusal(No.STILL_IN_PLAY)
        async with self._rematching.setdefault(past.id, asyncio.Lock()):
            for lobby in self._tables.in_channel(caller.channel_id):
                if lobby.id == self._rematches.get(past.id) and lobby.phase is Phase.LOBBY:
                    player = await caller.enrol(self._profiles)
                    await caller.show_hand(await self._tables.join(lobby.id, player), anew=True)
                    return
            computers = len(past.seats) - len(past.people)
            if table := await self._open(caller, past.game_name, past.options, computers):
                self._rematches[past.id] = table.id

    @handles(controls.Practise)
    async def practise(self, caller: Caller, control: controls.Practise) -> None:
        """Open a lobby with a computer, and turn the lesson's message into the hand."""
        await caller.reply.defer()
        options = default_options(GAMES[control.game], caller.settings)
        if table := await self._open(caller, control.game, options, computers=1):
            await caller.show_hand(table)

    async def _open(
        self, caller: Caller, game: str, options: Options, computers: int
    ) -> Table | None:
        """Open a lobby and answer with it, or else tell the caller why not."""
        allowed = caller.settings.channels
        if allowed and caller.channel_id not in allowed and caller.parent_id not in allowed:
            await caller.tell(refusals.wrong_channel(allowed))
            return None
        if caller.obstacle:
            await caller.tell(caller.obstacle)
            return None
        spec = TableSpec(
            kind=OPEN,
            game_name=game,
            server_id=caller.server_id,
            channel_id=caller.channel_id,
            options=options,
            language=caller.public_language,
            seats=(Seat(await caller.enrol(self._profiles)), *[Seat()] * computers),
        )
        try:
            table = await self._tables.open(spec)
        except Refusal as refusal:
            own = self._tables.seating(caller.channel_id, caller.user_id)
            if own is None:
                raise
            await _point_to(caller, own, refusal)
            return None
        # Nothing is awaited between the opening and this answer, so the table is not also posted.
        await caller.post(table)
        return table


async def _point_to(caller: Caller, own: Table, refusal: Refusal) -> None:
    label = _("Go to your table")
    await caller.tell(
        refusals.of_table(refusal, own.game_name),
        f"[{label}]({caller.delivery.link(own)})",
        *rows(button(_("My hand"), controls.NewHand(own.id), Style.MAIN)),
    )
