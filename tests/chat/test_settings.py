"""`/cards settings`."""

import csv
import io

import pytest

from engine.games import GAMES


@pytest.fixture
async def mia(evening):
    mia = evening.person("Mia", manage_guild=True)
    await mia.slash("cards settings")
    return mia


async def test_settings_need_manage_server_at_every_click(evening, game, mia):
    async with evening.refusing(evening.ana, "Manage Server"):
        await evening.ana.slash("cards settings")
    menu = mia.private[-1]
    await mia.press(game.title())
    form = mia.private[-1]
    evening.env.backend.guilds[evening.guild.id].members[mia.id].role_ids.clear()
    for id in menu.ids + form.ids:
        async with evening.refusing(mia, "Manage Server"):
            await mia.use(form, id, ["1"])


async def test_a_servers_defaults_are_a_new_tables_unless_start_says_otherwise(evening, game, mia):
    rule = GAMES[game].house_rules[0].name
    await mia.press(game.title())
    for field, values in [("deals", ["9"]), ("clock", ["300"]), ("rules", [rule, "hints"])]:
        await mia.use(mia.private[-1], f"option:{game}:{field}", values)
    await evening.restart()
    await evening.ana.slash(f"{game} start", clock=30)
    options = evening.ana.table.options
    assert (options.deals, options.clock, options.hints, options.rules[rule]) == (9, 30, True, True)
    for other in set(GAMES) - {game}:
        await evening.bo.slash(f"{other} start")
        assert evening.bo.table.options.deals == GAMES[other].default_deals


async def test_games_start_only_in_the_chosen_channels_and_their_threads(evening, game, mia):
    ana, games = evening.ana, evening.guild.create_text_channel("games")
    evening.env.backend.create_thread(games.id, "tonight", ana.id)
    await evening.finish(game)
    await mia.use(mia.private[-1], "settings:channels", [str(games.id)])
    async with evening.refusing(ana, games.mention):
        await ana.slash(f"{game} start")
    async with evening.refusing(ana, games.mention):
        await ana.press("Rematch")
    for channel in (games, *games.threads):
        await ana.elsewhere(channel).slash(f"{game} start")
    assert len(evening.app.tables) == 2
    await mia.use(mia.private[-1], "settings:channels", [])
    await ana.slash(f"{game} start")
    assert ana.table


async def test_the_exported_leaderboard_opens_rightly_in_a_spreadsheet(evening, game, mia):
    await evening.finish(game, [evening.person(name) for name in ("Đorđe", "=1+1", 'a,"b"')])
    await mia.press(game.title())
    await mia.press("Export")
    ((name, content),) = mia.private[-1].files.items()
    assert name.endswith(".csv") and content.startswith(b"\xef\xbb\xbf")
    rows = csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
    assert ",".join(rows.fieldnames) == "board,rank,name,rating,matches,wins,deals,score"
    assert {row["name"]: row["wins"] for row in rows} == {"Đorđe": "1", "'=1+1": "0", 'a,"b"': "0"}
