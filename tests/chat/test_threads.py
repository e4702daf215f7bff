"""Busy channels: a thread for each table, a result that is never buried, and mentions."""

import discord
import pytest

from bot.demo.simcord_patches import as_the_bot
from bot.tables.kinds import NIGHT
from bot.tables.spec import TableSpec
from bot.tables.view import DAY
from db.values import Options, Seat


@pytest.fixture
async def mia(evening):
    mia = evening.person("Mia", manage_guild=True)
    await mia.slash("cards settings")
    await mia.choose("Where tables open", "A thread for each table")
    return mia


def inside(evening, person):
    """The same person, in the channel's newest thread."""
    return person.elsewhere(evening.channel.threads[-1])


def tables_in(evening, channel):
    return [m for m in evening.messages(channel) if m.button("Rules") or m.button("Record")]


async def in_a_thread(evening, game, **options):
    await evening.ana.slash(f"{game} start", **options)
    await evening.bo.press("Join")
    await inside(evening, evening.ana).press("Start")
    return evening.channel.threads[-1]


async def test_a_match_in_a_thread_leaves_one_line_to_join_by_and_one_for_its_result(
    evening, game, mia
):
    thread = await in_a_thread(evening, game, deals=1)
    (line,), (table,) = evening.public, evening.messages(thread)
    assert thread.name == f"{game.title()} · Ana"
    assert line.text == f"**{game.title()}** · Ana, Bo" and thread.id == line.id
    assert list(line.buttons) == ["My hand"] and table.files

    await evening.restart()
    while evening.ana.table:
        mover = evening.on_turn
        verb, *rest = str(mover.table.game.easy(mover.view)).split()
        options = {"spread": int(rest.pop(0))} if verb == "hit" else {}
        options |= {"card" if verb == "discard" else "cards": " ".join(rest)} if rest else {}
        number = mover.table.number
        await inside(evening, mover).slash(f"{game} {verb}", **options)
        assert not mover.table or mover.table.number > number

    joined_by, result = evening.public
    assert (joined_by.id, joined_by.buttons) == (line.id, {})
    assert "the match" in result.stored.content and thread.mention in result.stored.content
    assert [m.id for m in tables_in(evening, thread) if m.button("Record")] == [table.id]
    assert await evening.rows("SELECT * FROM postings") == []


async def test_a_person_still_sits_at_one_table_in_the_channel(evening, mia):
    await in_a_thread(evening, "tunge")
    await evening.ana.slash("tonk start")
    assert "already sit" in evening.ana.told
    assert f"/{evening.channel.threads[0].id}/" in evening.ana.told


async def test_commands_in_a_thread_are_about_its_table(evening, mia):
    ana, bo, cira, dan = evening.people
    await ana.slash("tunge start")
    there = inside(evening, cira), inside(evening, dan)
    await bo.slash("tunge start")
    await there[0].slash("tunge join")
    assert cira.table is ana.table
    (old,) = evening.messages(there[1].channel)
    await there[1].slash("tunge table")
    (new,) = evening.messages(there[1].channel)
    assert new.id > old.id and new.text == old.text
    await ana.slash("tunge table")
    assert str(new.id) in ana.told and len(evening.public) == 2


async def test_a_rematch_from_a_thread_invites_in_the_channel_and_gets_its_own_thread(evening, mia):
    await in_a_thread(evening, "tunge")
    ana, bo = evening.ana, evening.bo
    for _ in range(2):
        await evening.on_turn.slash("tunge draw")
    await bo.slash("tunge leave")
    await ana.press("Take the win")
    await inside(evening, ana).press("Rematch")
    assert len(evening.channel.threads) == 2 and ana.table
    assert evening.public[-1].stored.mention_user_ids == [bo.id]
    await bo.press("Join")
    assert bo.holds_what_is_shown and evening.messages(evening.channel.threads[-1])[0].files


async def test_a_deleted_line_returns_with_a_link_to_its_thread(evening, mia):
    await evening.ana.slash("tunge start")
    evening.env.backend.delete_message(evening.channel.id, evening.public[0].id)
    await inside(evening, evening.bo).press("Join")
    (line,), (thread,) = evening.public, evening.channel.threads
    assert line.text == f"**Tunge** · Ana, Bo · {thread.mention}"


async def test_a_reminder_goes_to_the_thread(evening, mia):
    thread = await in_a_thread(evening, "tunge")
    await evening.wait(46)
    assert f"<@{evening.on_turn.id}>" in evening.messages(thread)[-1].stored.content
    assert len(evening.public) == 1


@pytest.mark.parametrize("noticed", ["at once", "after a restart"])
async def test_a_table_whose_thread_is_deleted_goes_on_in_the_channel(evening, mia, noticed):
    thread = await in_a_thread(evening, "tunge")
    (line,) = evening.public

    async def delete():
        evening.env.backend.delete_channel(thread.id)

    if noticed == "at once":
        await delete()
        await evening.env.settle()
    else:
        await evening.restart(meanwhile=delete)
    await evening.on_turn.slash("tunge draw")
    await evening.restart()
    await evening.on_turn.slash("tunge draw")
    (table,) = evening.public
    assert table.id == line.id and table.text.count("13 cards") == 2


async def test_without_the_permission_a_table_opens_in_place_and_settings_says_why(evening, mia):
    assert "in place" not in mia.told
    denied = discord.PermissionOverwrite(create_public_threads=False)
    closed = evening.guild.create_text_channel(
        "closed", overwrites={evening.guild.default_role: denied}
    )
    await evening.ana.elsewhere(closed).slash("tunge start")
    assert len(tables_in(evening, closed)) == 1 and not closed.threads
    await mia.elsewhere(closed).slash("cards settings")
    assert "**Create Public Threads**" in mia.elsewhere(closed).told


async def test_inside_a_thread_a_table_opens_in_place_and_settings_says_why(evening, mia):
    evening.env.backend.create_thread(evening.channel.id, "tonight", mia.id)
    await inside(evening, evening.ana).slash("tunge start")
    assert len(tables_in(evening, evening.channel.threads[0])) == 1
    await inside(evening, mia).slash("cards settings")
    assert "cannot hold" in inside(evening, mia).told


@pytest.mark.parametrize("refused", [False, True])
async def test_a_table_that_the_bot_seats_gets_a_thread_if_it_can(evening, mia, refused):
    app, guild = evening.app, evening.guild
    if refused:
        evening.env.inject_error("POST", "/channels/*/messages/*/threads", status=403, code=50013)
    for person in evening.people[:2]:
        await person.slash("cards preferences")
        await person.choose("When it is your turn", "Mention me at once")
    with as_the_bot(evening.env):
        people = [await app.profiles.enrol(guild.id, p.id, "A", p.id) for p in evening.people[:2]]
        spec = TableSpec(
            **{"kind": NIGHT, "game_name": "tunge", "options": Options(1, {}), "language": "en"},
            server_id=guild.id,
            channel_id=evening.channel.id,
            seats=tuple(map(Seat, people)),
            salt="1",
        )
        await app.tables.open(spec)
    await evening.env.settle()
    place = evening.channel if refused else evening.channel.threads[0]
    assert len(tables_in(evening, place)) == 1
    assert len([m for m in evening.messages(place) if m.stored.mention_user_ids]) == 1
    assert len(evening.public) == 1 + refused


@pytest.mark.parametrize("chat", [False, True])
async def test_a_result_is_posted_anew_only_if_the_chat_has_moved_on(evening, chat):
    (ana, _bo) = seated = await evening.sit("tunge", deals=1)
    table = evening.table
    if chat:
        await evening.cira.actor.send(evening.channel, "Who is winning?")
    await evening.play(seated)
    (result,) = tables_in(evening, ana.channel)
    assert result.button("Record") and result.id == evening.public[-1].id
    assert (result.id != table.id) == chat


async def test_the_end_of_a_slow_match_mentions_the_players_who_allow_it(evening):
    ana, bo, cira = seated = await evening.sit("tunge", 3, deals=1, clock=DAY)
    await bo.slash("cards preferences")
    await bo.choose("When it is your turn", "Never mention me")
    await evening.play(seated)
    await evening.restart()
    (told,) = (m.stored for m in evening.public if m.stored.content)
    assert "the match" in told.content
    assert sorted(told.mention_user_ids) == [ana.id, cira.id]


@pytest.mark.parametrize(
    ("choice", "at_first", "later"),
    [("Mention me at once", 1, 1), ("Mention me at half time", 0, 1), ("Never mention me", 0, 0)],
)
async def test_a_person_chooses_when_to_be_mentioned(evening, game, choice, at_first, later):
    first, second = evening.in_turn(await evening.sit(game))
    await second.slash("cards preferences")
    await second.choose("When it is your turn", choice)
    await second.choose("Cards and challenges", "Sort by suit")
    await first.press("Draw")
    if first.on_turn:
        await first.finish_turn()
    assert len(evening.reminders) == at_first
    await evening.wait(89)
    assert len(evening.reminders) == later
    await second.press("Draw")
    assert evening.reminders == []


async def test_reminders_that_the_first_release_turned_off_stay_off(evening):
    await evening.sit("tunge")
    async with evening.database.transaction() as session:
        await session.run("""UPDATE players SET preferences = '{"reminders":false}'""")
    await evening.restart()
    await evening.wait(89)
    await evening.ana.slash("cards preferences")
    options = evening.ana.private[-1].options("When it is your turn")
    assert options["Never mention me"]["default"] and evening.reminders == []
