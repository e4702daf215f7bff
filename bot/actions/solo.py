"""Solo: a private match against computers, dealt at once."""

from msgspec.structs import replace

from bot.actions.caller import Caller
from bot.actions.routing import handles
from bot.language import _
from bot.screens import controls
from bot.screens.controls import Request
from bot.tables.kinds import SOLO
from bot.tables.lobby import default_options
from bot.tables.profiles import Profiles
from bot.tables.refusals import Refusal
from bot.tables.service import Tables
from bot.tables.spec import TableSpec
from bot.tables.table import Table
from db.values import Options, Seat
from engine.game import most_players
from engine.games import GAMES


class PlaySolo(Request, frozen=True):
    """The command `solo`. `options` has those that were given, in place of the server's."""

    computers: int | None
    options: dict[str, object]


class Solo:
    """Begins or resumes a person's solo match. They have one of each game in a server."""

    def __init__(self, tables: Tables, profiles: Profiles) -> None:
        self._tables = tables
        self._profiles = profiles

    @handles(controls.Practise)
    async def play(self, caller: Caller, control: controls.Practise) -> None:
        await self.solo(caller, PlaySolo(None, {}))

    @handles(PlaySolo)
    async def solo(self, caller: Caller, request: PlaySolo) -> None:
        game = GAMES[caller.game]
        if (request.computers or request.options) and (table := self._begun(caller, game.name)):
            text = _("This is the match that you had begun. `/{game} leave` gives it up.")
            await caller.show_hand(table, refusal=text.format(game=game.name))
            return
        options = replace(default_options(game, caller.settings), **request.options)
        # A full table by the standard rules: with fewer, Tunge seldom reaches its endgame.
        usual = most_players(game, {}) - 1
        await self.begin(caller, game.name, options, request.computers or usual)

    async def begin(self, caller: Caller, game: str, options: Options, computers: int) -> None:
        """Answer with the hand of a new match, or of the one that the caller has begun."""
        table = self._begun(caller, game)
        if table is None:
            spec = TableSpec(
                kind=SOLO,
                game_name=game,
                server_id=caller.server_id,
                channel_id=caller.channel_id,
                options=options,
                language=caller.look.language,
                seats=(Seat(await caller.enrol(self._profiles)), *[Seat()] * computers),
                salt=str(caller.interaction_id),
            )
            try:
                table = await self._tables.open(spec)
            except Refusal:
                # Of two clicks at once, the second resumes what the first began.
                if (table := self._begun(caller, game)) is None:
                    raise
        await caller.show_hand(table)

    def _begun(self, caller: Caller, game: str) -> Table | None:
        private = self._tables.private(caller.server_id, caller.user_id, game)
        return next((table for table in private if table.kind is SOLO), None)
