"""Servers are never mixed, and one that removes the bot is forgotten after 30 days."""

import re

from simcord.backend.serializers import guild_create_payload

from bot.tables.view import DAY


async def test_a_server_sees_nothing_of_another(evening, game):
    (abroad,) = evening.abroad(evening.ana)
    await evening.finish(game)
    for command in ("leaderboard", "stats", "history"):
        await abroad.slash(f"{game} {command}")
        assert re.search("Nobody is here yet|No finished match", abroad.sees[-1].text)


async def test_another_servers_controls_open_nothing(evening, game):
    (abroad,) = evening.abroad(evening.ana)
    await evening.finish(game)
    over = evening.table
    await evening.sit(game, start=False)
    await abroad.slash("cards help")
    for id, reason in [
        (over.button("Record")["custom_id"], "no such match"),
        (over.button("Review")["custom_id"], "no such match"),
        (over.button("Rematch")["custom_id"], "closed"),
        (evening.table.button("Start")["custom_id"], "no such match"),
    ]:
        async with evening.refusing(abroad, reason):
            await abroad.use(abroad.private[0], id)


async def test_a_server_that_removes_the_bot_loses_its_data_after_thirty_days(evening):
    await evening.finish("tunge", evening.abroad(evening.cira, evening.dan))
    await evening.finish("tunge")
    await evening.sit("tonk")
    evening.env.backend.remove_guild(evening.guild.id)
    await evening.env.settle()
    assert len(evening.app.tables) == 0
    await evening.restart(down=29 * DAY)
    assert len(await evening.results()) == 4
    await evening.wait(2 * DAY)
    assert await evening.rows("SELECT name FROM players ORDER BY 1") == [("Cira",), ("Dan",)]
    assert await evening.results() == [("Cira", 1), ("Dan", 2)]


async def test_a_server_that_invites_the_bot_back_keeps_its_data(evening):
    await evening.finish("tunge")
    backend, id = evening.env.backend, evening.guild.id
    backend.emit("GUILD_DELETE", {"id": str(id)})
    await evening.wait(20 * DAY)
    assert not evening.env.bot.guilds
    backend.emit("GUILD_CREATE", guild_create_payload(backend, backend.guilds[id]))
    await evening.wait(60 * DAY)
    assert len(await evening.results()) == 2


async def test_a_removal_while_the_bot_was_down_is_noticed(evening):
    async def remove():
        evening.env.backend.remove_guild(evening.guild.id)

    await evening.finish("tunge")
    await evening.restart(meanwhile=remove)
    await evening.wait(60 * DAY)
    assert await evening.results() == []


async def test_an_outage_is_not_a_removal(evening):
    await evening.finish("tunge")
    ana, _bo = await evening.sit("tonk")
    evening.env.backend.emit("GUILD_DELETE", {"id": str(evening.guild.id), "unavailable": True})
    await evening.env.settle()
    assert evening.env.bot.get_guild(evening.guild.id).unavailable
    assert ana.table
    await evening.wait(60 * DAY)
    assert len(await evening.results()) == 2
