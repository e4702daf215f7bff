"""The person behind one interaction, and the ways to answer them."""

from collections.abc import Callable, Sequence
from enum import Enum, auto

from msgspec import Struct

from bot.delivery.delivery import Delivery
from bot.delivery.errors import Code, Undelivered
from bot.delivery.reply import Reply
from bot.delivery.requests import Barrier
from bot.language import ENGLISH
from bot.screens import refusals
from bot.screens.controls import OWN_TABLE
from bot.screens.hand import Aside
from bot.screens.look import Look
from bot.screens.parts import Part, Screen, screen
from bot.tables.profiles import Profiles
from bot.tables.refusals import No, Refusal
from bot.tables.service import Tables
from bot.tables.table import Table
from db.values import Player, Preferences, ServerSettings
from engine.cards import Cards
from engine.game import Line

_LACKING_BY_CODE: dict[int | None, list[str]] = {
    Code.NO_ACCESS: ["view_channel"],
    Code.NO_PERMISSION: ["send_messages"],
}


class Origin(Enum):
    """What the caller used: a command, or a control on a public or a private message."""

    COMMAND = auto()
    PUBLIC = auto()
    PRIVATE = auto()


class Caller(Struct, kw_only=True):
    """Who is asking, where, with which permissions, and how to answer them."""

    reply: Reply
    delivery: Delivery
    note_look: Callable[[int], None]
    """Is told the id of each table whose hand they are shown."""
    interaction_id: int
    origin: Origin
    chosen: Sequence[str]
    """The values of the select that they used."""
    game: str
    """The game that the command or the control is about, as far as is known."""
    server_id: int
    channel_id: int
    """In a table's own thread, that of the channel which holds it."""
    parent_id: int | None
    """The channel that holds this thread, in a thread."""
    user_id: int
    name: str
    owns_message: bool
    manages_server: bool
    manages_messages: bool
    lacking: list[str]
    """The permissions that the bot needs here, and does not have."""
    invite_link: str | None
    """Given only if the server has added the commands without the bot."""
    own_language: str | None
    """By their Discord locale, if it is one of ours."""
    server_language: str | None
    preferences: Preferences = Preferences()
    settings: ServerSettings = ServerSettings()

    @property
    def clicked(self) -> bool:
        return self.origin is not Origin.COMMAND

    @property
    def public_language(self) -> str:
        return self.settings.language or self.server_language or ENGLISH

    @property
    def look(self) -> Look:
        language = self.preferences.language or self.own_language or self.public_language
        return Look(language, self.preferences)

    @property
    def obstacle(self) -> str:
        """What keeps the bot from showing a table in this channel, and its fix; or nothing."""
        if self.invite_link:
            return refusals.not_invited(self.invite_link)
        return refusals.lacking(self.lacking) if self.lacking else ""

    async def may_open_here(self) -> bool:
        """Whether a public table can open in this channel. If not, they are told why."""
        allowed, obstacle = self.settings.channels, self.obstacle
        if allowed and self.channel_id not in allowed and self.parent_id not in allowed:
            obstacle = refusals.wrong_channel(allowed)
        if obstacle:
            await self.tell(obstacle)
        return not obstacle

    def check_manages_server(self) -> None:
        if not self.manages_server:
            raise Refusal(No.NOT_A_MANAGER)

    async def enrol(self, profiles: Profiles) -> Player:
        """Their row in this server, made if need be, under their present name."""
        return await profiles.enrol(self.server_id, self.user_id, self.name, self.interaction_id)

    async def join(self, tables: Tables, profiles: Profiles, table: Table) -> Table:
        """Seat them at an open table."""
        player, salt = await self.enrol(profiles), str(self.interaction_id)
        return await tables.join(table.id, player, salt, self.public_language)

    def tables_here(self, tables: Tables) -> list[Table]:
        """The channel's public tables, oldest first; in a table's own thread, just that table."""
        own = self.delivery.table_in_thread(self.reply.token.channel_id)
        return [own] if own else tables.in_channel(self.channel_id)

    async def table(self, tables: Tables, table_id: int = OWN_TABLE) -> Table:
        """The table that a control names, even a closed one; for a command, their own."""
        if table_id != OWN_TABLE:
            return await tables.find(self.server_id, table_id)
        if own := self.own_table(tables):
            return own
        for table in tables.in_channel(self.channel_id):
            if table.seat_of(self.user_id) is not None:
                raise Refusal(No.LEFT, game=table.game_name, table_id=table.id)
        raise Refusal(No.NO_TABLE)

    def own_table(self, tables: Tables) -> Table | None:
        """Their table in this channel, or else their private one of the game in question."""
        return tables.own(self.server_id, self.channel_id, self.user_id, self.game)

    async def open_table(self, tables: Tables, table_id: int) -> Table:
        """As `table`, but a closed one is refused."""
        table = await self.table(tables, table_id)
        if table.ending:
            raise Refusal(No.CLOSED, game=table.game_name)
        return table

    async def table_of_game(self, tables: Tables, table_id: int = OWN_TABLE) -> Table:
        """As `table`, for a command that could cost them if it went to the other game."""
        table = await self.table(tables, table_id)
        if table_id == OWN_TABLE and table.game_name != self.game:
            raise Refusal(No.OTHER_GAME, game=table.game_name)
        return table

    async def tell(self, *parts: Part) -> None:
        """Answer with a new private message."""
        await self.send(screen(*parts))

    async def send(self, shown: Screen) -> None:
        try:
            await self.reply.send(shown, private=True)
        except Undelivered as error:
            # A picture is left out by itself, but a download is the point of its message.
            if not (shown.attached and error.may_blame_files):
                raise
            await self.tell(refusals.file_refused())

    async def turn_to(self, shown: Screen) -> None:
        """Answer privately, in place of the message that was clicked if that is private too."""
        if self.origin is Origin.PRIVATE:
            await self.reply.update(shown)
        else:
            await self.send(shown)

    async def show(self, table: Table, *, with_hand: bool = False) -> None:
        """Bring up to date the table or the hand that was clicked. A command gets the hand."""
        if self.origin is not Origin.PUBLIC or not table.kind.public:
            await self.show_hand(table)
            return
        warning = self._warning(table)
        await self.delivery.show_table(table, self.reply, anew=False)
        if with_hand and not table.ending:
            await self.show_hand(table, warning=warning)
        elif warning:
            await self.tell(warning)

    async def post(self, table: Table) -> None:
        """Answer with the public table, as a new message in place of its old one."""
        await self.delivery.show_table(table, self.reply, anew=True)

    async def show_hand(
        self,
        table: Table,
        *,
        chosen: Cards | None = None,
        hint: Line | None = None,
        warning: str = "",
        refusal: str = "",
        options: bool = False,
        anew: bool = False,
    ) -> None:
        """Answer with their hand, in the private message that was clicked unless `anew`."""
        seat = table.seat_of(self.user_id)
        player = None if seat is None else table.seats[seat].player
        if player is None:
            raise Refusal(No.CLOSED if table.ending else No.NOT_SEATED, game=table.game_name)
        warning = warning or self._warning(table)
        aside = Aside(table.number, chosen, hint, warning, refusal, options)
        self.note_look(table.id)
        anew = anew or self.origin is not Origin.PRIVATE
        await self.delivery.show_hand(table, player.id, self.look, aside, self.reply, anew=anew)

    def _warning(self, table: Table) -> str:
        """Names what keeps the table from being shown, if anything does."""
        refused = _LACKING_BY_CODE.get(self.delivery.take_refusal(table))
        if refused and self.reply.token.barrier is Barrier.PRIVATE_THREAD:
            return refusals.outside_thread()
        if refused and self.reply.token.barrier is Barrier.NO_CONNECT:
            return refusals.lacking(["connect"])
        here = table.kind.public and table.channel_id == self.channel_id
        return (here and self.obstacle) or (refusals.lacking(refused) if refused else "")
