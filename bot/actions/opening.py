"""Opening a table: by command, as a rematch, or at the end of a lesson."""

import asyncio
import secrets
from weakref import WeakValueDictionary

from bot.actions import seating, showing
from bot.actions.caller import Caller
from bot.language import _
from bot.screens import refusals
from bot.screens.ids import Verb
from bot.screens.parts import Style, button, rows
from bot.tables.lobby import default_options
from bot.tables.refusals import No, Refusal
from bot.tables.table import Phase, Table
from db.values import Options, Seat
from engine.games import GAMES
from engine.shuffle import SECRET_BYTES

_rematching: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


def defaults(caller: Caller) -> Options:
    return default_options(GAMES[caller.game], caller.settings)


async def open_table(caller: Caller, options: Options, computers: int) -> Table | None:
    allowed = caller.settings.channels
    if allowed and caller.channel_id not in allowed and caller.parent_id not in allowed:
        await caller.tell(refusals.wrong_channel(allowed))
        return None
    if caller.lacking:
        await caller.tell(refusals.lacking(caller.lacking))
        return None
    app = caller.app
    table = Table(
        id=caller.id,
        server_id=caller.server_id,
        channel_id=caller.channel_id,
        game_name=caller.game,
        secret=secrets.token_bytes(SECRET_BYTES),
        opened_at=app.now(),
        options=options,
        language=caller.public_language,
        seats=(Seat(await caller.enrol()), *[Seat()] * computers),
    )
    try:
        table = await app.tables.open(table, caller.user_id)
    except Refusal as refusal:
        own = app.tables.seating(caller.channel_id, caller.user_id)
        if own is None:
            raise
        await _point_to(caller, await showing.find(caller, own.id), refusal)
        return None
    # Nothing is awaited between the opening and this answer, so the table is not also posted.
    await app.office.posting(table).public.send(caller.reply)
    return table


async def rematch(caller: Caller, table_id: int) -> None:
    """The first to press opens the lobby, and the others join it."""
    past, app = await showing.find(caller, table_id), caller.app
    if not past.ending:
        raise Refusal(No.STILL_IN_PLAY)
    async with _rematching.setdefault(past.id, asyncio.Lock()):
        for lobby in app.tables.in_channel(caller.channel_id):
            if lobby.id == app.rematches.get(past.id) and lobby.phase is Phase.LOBBY:
                await seating.sit_down(caller, lobby)
                return
        if table := await open_table(caller, past.options, len(past.seats) - len(past.people)):
            app.rematches[past.id] = table.id


async def practise(caller: Caller) -> None:
    """The lesson's message becomes the hand. A lobby comes first, to commit to the shuffle."""
    await caller.reply.defer()
    if table := await open_table(caller, defaults(caller), computers=1):
        await showing.show_hand(caller, table)


async def _point_to(caller: Caller, own: Table, refusal: Refusal) -> None:
    copy = caller.app.office.posting(own).public.copy
    label, channel = _("Go to your table"), f"{own.server_id}/{own.channel_id}"
    await caller.tell(
        refusals.of_table(refusal, own.game_name),
        f"[{label}](https://discord.com/channels/{channel}/{copy.id})"
        if copy and copy.id
        else None,
        *rows(button(_("My hand"), Verb.MINE.of(own.id), Style.MAIN)),
    )
