"""`tunge doctor --channel`: a real table is posted in a channel, edited twice and deleted."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

import discord

from bot.cli import connecting
from bot.cli.operating import OutOfReach
from bot.delivery import requests
from bot.delivery.errors import Code, Undelivered
from bot.delivery.requests import HttpRequest, Sent
from bot.delivery.sender import Sender
from bot.delivery.transport import Transport
from bot.language import ENGLISH
from bot.screens.parts import Screen
from bot.screens.table import table_screen
from bot.settings import BadSetting, Settings
from bot.tables import lobby, play
from bot.tables.table import Table
from db.postings import Shards
from db.values import Maker, Options, Player, Seat

SHOWN_SECONDS = 2
"""How long each state stays, so that the operator can watch it."""

_POSTING = "Posting a table with its picture"
_KEEPING = "Editing it and keeping the picture"
_REPLACING = "Editing it with a new picture"
_DELETING = "Deleting it"
_UPLOADS_BLOCKED = 400001
_FIXES = {
    Code.CHANNEL_GONE: "check the channel's id",
    Code.NO_ACCESS: "invite the bot to that server and give it View Channel there; "
    "a voice chat also needs Connect, and a private thread needs the bot as a member",
    Code.NO_PERMISSION: "give the bot Send Messages and Attach Files there, "
    "and in a thread Send Messages in Threads",
    Code.THREAD_LOCKED: "unlock the thread",
    _UPLOADS_BLOCKED: "Discord has blocked that server's uploads, so its games are in text",
}


async def check_channel(
    settings: Settings, token: str, channel_id: int, passed: Callable[[str], None]
) -> None:
    """Tell `passed` of each step that works, and raise at the first that does not."""
    first, same_picture, new_picture = _screens()
    async with _a_sender(settings, token) as sender:
        post = requests.post(channel_id, first, secrets.token_hex())
        sent = await _send(sender, _POSTING, post)
        message = channel_id, sent.message_id or 0
        try:
            passed(_with_picture(_POSTING, post, sent))
            for step, screen in ((_KEEPING, same_picture), (_REPLACING, new_picture)):
                await asyncio.sleep(SHOWN_SECONDS)
                edit = requests.edit(*message, screen, sent.attachments)
                sent = await _send(sender, step, edit)
                passed(_with_picture(step, edit, sent))
            await asyncio.sleep(SHOWN_SECONDS)
        except (BadSetting, OutOfReach):
            with suppress(Undelivered):
                await sender.call(requests.delete(*message))
            raise
        await _send(sender, _DELETING, requests.delete(*message))
        passed(f"{_DELETING}: Discord accepted it.")


def _screens() -> list[Screen]:
    """A table of Tonk that is stored nowhere. A draw leaves its picture, and a discard does not."""
    now = time.time()
    table = Table(
        id=1,
        server_id=0,
        channel_id=0,
        game_name="tonk",
        secret=bytes(32),
        opened_at=now,
        options=Options(1, {}),
        language=ENGLISH,
        seats=(Seat(Player(1, 1, "Test")), Seat()),
    )
    dealt = lobby.deal_at_once(table, now, "1")
    drawn = play.moved(dealt, now, dealt.game.read_move("draw"), Maker.PERSON)
    discard = drawn.game.read_move(f"discard {drawn.seen_by(drawn.turn).hand[0]}")
    discarded = play.moved(drawn, now, discard, Maker.PERSON)
    return [table_screen(each.view()) for each in (dealt, drawn, discarded)]


@asynccontextmanager
async def _a_sender(settings: Settings, token: str) -> AsyncIterator[Sender]:
    """The sender that a running bot uses, with no gateway."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    intents, proxy = discord.Intents(guilds=True), connecting.api_proxy(settings)
    async with discord.Client(intents=intents, proxy=proxy) as client:
        with connecting.explained():
            async with asyncio.timeout(connecting.PATIENCE_SECONDS):
                await client.login(token)
        sender = Sender(Transport(client))
        sender.open(Shards())
        try:
            yield sender
        finally:
            await sender.close()


async def _send(sender: Sender, step: str, request: HttpRequest) -> Sent:
    try:
        # Unlike `send`, this does not fall back to text, which would hide the fault.
        return Sent.read(await sender.call(request))
    except Undelivered as error:
        said = f"Discord said {error.status}, code {error.code} ({error.text})"
        if error.retryable:
            said = said if error.status else f"Discord did not answer ({error.text})"
            raise OutOfReach(f"{step}: {said}: try again in a while.") from None
        fix = _FIXES.get(error.code, "try a text channel, and report this line if that fails too")
        raise BadSetting(f"{step}: {said}: {fix}.") from None


def _with_picture(step: str, request: HttpRequest, sent: Sent) -> str:
    """What Discord's answer says of the picture. The bot needs its id, to keep it in an edit."""
    (picture,) = request.screen.attached if request.screen else ()
    id = sent.attachments.get(picture.filename)
    if id is None or id != request.kept.get(picture.filename, id):
        raise BadSetting(
            f"{step}: Discord accepted it, but its answer lacks the picture: report this line."
        )
    return f"{step}: Discord accepted it, as message {sent.message_id} with the picture {id}."
