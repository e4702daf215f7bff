import asyncio
import signal
import sqlite3
import time
from contextlib import closing

from engine.games import GAMES
from tests.loopback.process import BotProcess
from tests.loopback.reading import offers
from tests.process.sitting import PATIENCE, Sitting, database_of, eventually


async def stops_in_time(bot, how):
    began = time.monotonic()
    return await bot.stop(how) == 0 and time.monotonic() - began < 5


def locked(bot):
    other = sqlite3.connect(database_of(bot), timeout=PATIENCE)
    other.execute("BEGIN IMMEDIATE")
    return closing(other)


async def in_hand(click):
    """The gateway keeps its order, so once a later command is answered the click has arrived."""
    assert (await click.person.slash(click.channel, "cards help")).answered


async def test_commands_are_registered_only_when_they_differ(server):
    sent = []
    server.on_request.append(lambda r: r.kind == "put_commands" and sent.extend(r.body))
    async with BotProcess(server) as bot:
        assert set(server.commands.by_name) == {*GAMES, "cards"}
        assert not any("nsfw" in command for command in sent)
        await bot.kill()
        await bot.start()
        assert server.traffic.kinds["put_commands"] == 1
        await bot.kill()
        server.commands.by_name["tonk"]["default_member_permissions"] = "0"
        await bot.start()
        assert server.traffic.kinds["put_commands"] == 2
        assert server.commands.by_name["tonk"]["default_member_permissions"] is None


async def test_sigterm_and_ctrl_c_finish_the_move_in_hand_and_show_it(server):
    async with BotProcess(server) as bot:
        sitting = await Sitting(bot, "tunge").start()
        for how in (signal.SIGTERM, signal.SIGINT):
            if not bot.running:
                await bot.start()
            person = await sitting.on_turn()
            with locked(bot):
                offer, click = sitting.click(person, "draw")
                await in_hand(click)
                stopping = asyncio.create_task(stops_in_time(bot, how))
                await asyncio.sleep(0.2)
            assert await stopping
            assert click.answered
            assert (await sitting.moves())[-1] == (offer.number, offer.move)
            await sitting.caught_up()
        assert bot.errors == []


async def test_a_stop_waits_neither_for_a_locked_database_nor_for_a_silent_discord(server):
    async with BotProcess(server) as bot:
        sitting = await Sitting(bot, "tunge").start()
        person = await sitting.on_turn()
        with locked(bot):
            await in_hand(sitting.click(person)[1])
            server.faults.delay, server.faults.delay_seconds = 1, (30, 30)
            server.gateway.stall()
            assert await stops_in_time(bot, signal.SIGTERM)
        assert await sitting.moves() == []
        assert "Traceback" not in bot.output


async def test_a_second_bot_on_one_sqlite_file_is_refused(server):
    async with BotProcess(server) as bot:
        second = BotProcess(server, folder=bot.folder)
        await second.start(wait=False)
        try:
            assert await second.wait(PATIENCE) == 78
        finally:
            await second.close()
        assert "Another bot is running" in second.output
        assert server.gateway.counts["identify"] == 1
        await Sitting(bot, "tunge").start()


async def test_after_a_kill_every_table_goes_on_with_the_same_cards_and_its_old_buttons(server):
    async with BotProcess(server) as bot:
        lobbies = [await Sitting(bot, game).open() for game in GAMES]
        in_turn = [await Sitting(bot, game).start() for game in GAMES]
        between = [await Sitting(bot, game).start() for game in GAMES]
        for sitting in between:
            while (await sitting.stored()).turn is not None:
                await sitting.move("knock")
        made = [[await sitting.move("draw")] for sitting in in_turn]
        for sitting in (*in_turn, *between):
            await sitting.caught_up()
        positions = [(await sitting.stored()).match for sitting in (*in_turn, *between)]
        await bot.kill()
        await bot.start()

        assert [(await each.stored()).match for each in (*in_turn, *between)] == positions
        for sitting, moves in zip(in_turn, made, strict=True):
            person = await sitting.on_turn()
            old = sitting.hand(person)
            assert offers(await sitting.refresh(person)) == offers(old)
            assert [*moves, await sitting.move()] == await sitting.moves()
        for sitting in lobbies:
            await sitting.start()
        for sitting in between:
            await sitting.move()
            await sitting.caught_up()
        assert bot.errors == []


async def test_a_removal_is_noticed_though_the_gateway_lost_the_news(server):
    async def removed():
        with closing(sqlite3.connect(database_of(bot))) as database:
            return database.execute("SELECT id FROM servers WHERE removed_at > 0").fetchall()

    async with BotProcess(server) as bot:
        gone, _kept = [(await Sitting(bot, game).open()).channel.guild for game in GAMES]
        server.gateway.invalidate()
        gone.has_bot = False
        assert await eventually(removed) == [(gone.id,)]
