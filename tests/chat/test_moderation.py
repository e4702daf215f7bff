"""What Manage Server can do: void a match, bar a member, start the boards afresh."""

import json
from unittest.mock import patch

import pytest

from bot.actions import moderation
from bot.demo.simcord_patches import as_the_bot, use_control
from bot.scheduler import Scheduler
from bot.tables.kinds import KINDS
from bot.tables.recount import Recount
from bot.tables.refusals import No, Refusal
from bot.tables.spec import TableSpec
from db.values import Options, Seat
from tests.db.club import contents

BAR = "Bar or unbar a member"


@pytest.fixture
async def mia(evening):
    return evening.person("Mia", manage_guild=True)


async def moderate(mia):
    await mia.slash("cards settings")
    await mia.press("Moderation")


async def pick(mia, member):
    await moderate(mia)
    page = mia.private[-1]
    data = {"custom_id": page.selects[BAR]["custom_id"], "component_type": 5}
    await use_control(mia.actor, page.stored, data | {"values": [str(member.id)]})


async def bar(mia, member):
    await pick(mia, member)
    await mia.press("Bar from games")


async def ask_to_void(mia, prompt="Void a match", newest=0):
    await moderate(mia)
    page = mia.private[-1]
    menu = page.selects[prompt]
    await mia.use(page, menu["custom_id"], [menu["options"][newest]["value"]])


async def a_match(evening, game):
    await evening.play(await evening.sit(game, deals=1))


async def counted(evening):
    """Each person's matches on the main board, once the recount is over."""
    await evening.wait(1)
    assert await evening.rows("SELECT name FROM jobs WHERE name = 'recount'") == []
    before = await contents(evening.database)
    await Recount(evening.database, evening.guild.id).run()
    assert await contents(evening.database) == before, "a rebuild agrees"
    sql = "SELECT matches FROM standings WHERE board = 'people' AND period = 'all'"
    return [matches for (matches,) in await evening.rows(sql)]


async def test_a_match_is_voided_from_the_history_after_a_question_and_counted_again(
    evening, game, mia
):
    await a_match(evening, game)
    before = await evening.rows("SELECT * FROM standings ORDER BY 3, 4, 5")
    for person in (evening.ana, mia):
        await person.slash(f"{game} history")
        await person.choose("Open a match", *person.private[-1].options("Open a match"))
    assert not evening.ana.private[-1].button("Void")
    await mia.press("Void")
    assert all(words in mia.told for words in ("Void this match?", "Ana", "Bo", game.title()))
    assert await counted(evening) == [1, 1]

    await mia.press("Void")
    assert "The match is void" in mia.told
    assert await counted(evening) == []
    await evening.ana.slash(f"{game} history")
    assert "void" in evening.ana.told
    await evening.ana.choose("Open a match", *evening.ana.private[-1].options("Open a match"))
    await evening.ana.press("⏭")
    assert "· void" in evening.ana.told

    await ask_to_void(mia, "Count a match again")
    await mia.press("Count again")
    assert await counted(evening) == [1, 1]
    assert await evening.rows("SELECT * FROM standings ORDER BY 3, 4, 5") == before


async def test_a_fresh_start_asks_first_keeps_the_history_and_is_undone_only_once(evening, mia):
    for _ in range(2):
        await a_match(evening, "tonk")
        await moderate(mia)
        await mia.press("Start boards afresh")
        await mia.press("Cancel")
        assert await counted(evening) == [1, 1]
        await mia.press("Start boards afresh")
        await mia.press("Start boards afresh")
        assert "began afresh" in mia.told
        assert await counted(evening) == []
    await evening.ana.slash("tonk history")
    assert len(evening.ana.private[-1].options("Open a match")) == 2

    await mia.press("Undo fresh start")
    question = mia.private[-1]
    for _ in range(2):
        await mia.press("Undo fresh start", on=question)
    assert await counted(evening) == [1, 1]
    await mia.press("Undo fresh start")
    await mia.press("Undo fresh start")
    assert await counted(evening) == [2, 2]


async def test_a_kill_right_after_the_decisions_loses_nothing_that_follows(evening, mia):
    await a_match(evening, "tonk")
    await evening.sit("tonk", start=False)
    await ask_to_void(mia)
    with patch.object(Scheduler, "wake"), patch.object(moderation.Moderation, "_unseat"):
        await mia.press("Void")
        assert "being recounted" in mia.told
        await bar(mia, evening.bo)
    assert evening.bo.table
    await evening.restart(down=moderation.UNSEAT_AGAIN_SECONDS)
    assert await counted(evening) == []
    assert not evening.bo.table


async def test_a_decision_made_during_a_recount_gets_a_recount_of_its_own(evening, mia):
    await a_match(evening, "tonk")
    await ask_to_void(mia)
    with patch.object(Scheduler, "wake"):
        await mia.press("Void")
        (under_way,) = await evening.rows("SELECT due_at FROM jobs")
        await ask_to_void(mia, "Count a match again")
        await mia.press("Count again")
    assert await evening.rows("SELECT due_at FROM jobs") > [under_way]


async def test_a_damaged_match_holds_the_recount_back_until_it_is_void_too(evening, mia):
    for _ in range(2):
        await a_match(evening, "tonk")
    async with evening.database.transaction() as session:
        await session.run(
            "UPDATE moves SET move = '' WHERE match_id = (SELECT MIN(id) FROM matches)"
        )
    await ask_to_void(mia)
    with patch.object(moderation.log, "error") as error:
        await mia.press("Void")
        await evening.wait(60)
    error.assert_called_once()
    assert await evening.rows("SELECT DISTINCT matches FROM standings") == [(2,)]
    await ask_to_void(mia)
    await mia.press("Void")
    assert await counted(evening) == []


async def test_a_barred_member_leaves_their_table_and_can_take_no_seat_until_it_is_lifted(
    evening, game, mia
):
    ana, bo = await evening.sit(game)
    await pick(mia, bo)
    assert (f"<@{bo.id}> leaves every table" in mia.told, bool(bo.table)) == (True, True)
    await mia.press("Bar from games")
    assert (f"Barred: <@{bo.id}>" in mia.told, bo.table) == (True, None)

    await evening.restart()
    async with evening.refusing(bo, "barred you"):
        await bo.use(evening.table, f"join:{ana.table.id}")
    async with evening.refusing(bo, "barred you"):
        await bo.slash(f"{game} start")
    await mia.slash(f"{game} start")
    async with evening.refusing(bo, "barred you"):
        await bo.press("Join", on=mia.lobby)
    (elsewhere,) = evening.abroad(bo)
    await elsewhere.slash(f"{game} start")
    assert elsewhere.table

    await pick(mia, bo)
    await mia.press("Lift the bar")
    await bo.press("Join", on=mia.lobby)
    assert bo.table == mia.table


async def test_a_barred_member_has_no_way_round_by_solo_the_daily_deal_or_a_challenge(evening, mia):
    ana, bo = evening.ana, evening.bo
    await bo.slash("tunge solo")
    await bo.slash("tonk daily")
    assert len(evening.app.tables) == 2
    await bar(mia, bo)
    assert len(evening.app.tables) == 0
    for command in ("tunge solo", "tonk solo", "tunge daily"):
        async with evening.refusing(bo, "barred you"):
            await bo.slash(command)
    await ana.slash("tonk start", **{"with": bo.actor})
    async with evening.refusing(bo, "barred you"):
        await bo.press("Join")


async def test_no_kind_of_table_opens_with_a_barred_member(evening, mia):
    await bar(mia, evening.bo)
    player = await evening.app.profiles.enrol(evening.guild.id, evening.bo.id, "Bo", 1)
    for kind in KINDS.values():
        spec = TableSpec(
            kind=kind,
            game_name="tonk",
            server_id=evening.guild.id,
            channel_id=evening.channel.id,
            options=Options(1, {}),
            language="en",
            seats=(Seat(player), Seat()),
            salt="1",
        )
        with as_the_bot(evening.env), pytest.raises(Refusal) as refusal:
            await evening.app.tables.open(spec)
        assert refusal.value.reason is No.BARRED


async def test_a_bar_is_in_the_export_and_outlasts_erasure_without_the_id(evening, mia):
    async def export():
        await bo.slash("cards privacy")
        await bo.press("Send me my data")
        return json.loads(bo.private[-1].files["my-data.json"])

    bo = evening.bo
    await bo.slash("tonk start")
    await bar(mia, bo)
    assert {"player", "barred_since"} <= set(await export())
    await bo.press("Erase me")
    await bo.press("Erase in this server")
    kept = await contents(evening.database)
    assert str(bo.id) not in repr([kept["bars"], kept["players"], kept["jobs"]])
    assert set(await export()) == {"barred_since"}
    async with evening.refusing(bo, "barred you"):
        await bo.slash("tonk start")

    await moderate(mia)
    assert "Barred: Erased player" in mia.told
    await pick(mia, bo)
    await mia.press("Lift the bar")
    await bo.slash("tonk start")
    assert bo.table


async def test_every_control_needs_manage_server_and_reaches_no_other_server(evening, mia):
    await a_match(evening, "tonk")
    ((match,),) = await evening.rows("SELECT id FROM matches")
    ana, before = evening.ana, await contents(evening.database)
    await ana.slash("cards preferences")
    page = ana.private[-1]
    for id in (
        *("moderation", f"askvoid:{match}", f"void:{match}:1", "askbar:1", "bar:1:1", "bar:1:0"),
        *("askafresh:0", "afresh", "unafresh:1"),
    ):
        async with evening.refusing(ana, "Manage Server"):
            await ana.use(page, id)

    other = evening.env.create_guild("Other")
    zed = evening.person("Zed", other.create_text_channel("cards"), other, manage_guild=True)
    await moderate(zed)
    assert list(zed.private[-1].selects) == [BAR]
    await zed.use(zed.private[-1], f"void:{match}:1")
    after = await contents(evening.database)
    assert all(after[table] == before[table] for table in ("matches", "bars", "fresh_starts"))
