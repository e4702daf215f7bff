"""A game night as its players see it."""

import re

import pytest

from bot.language import _
from bot.screens.look import Look, looking
from bot.screens.moderation import SetBar
from bot.tables.view import Phase
from db.values import Presence


def board(evening):
    """The night's live message. There is only ever one."""
    (live,) = (m for m in evening.public if any(id.startswith("night-manage") for id in m.ids))
    return live


def calls(evening):
    """The messages that call a round's players."""
    return [m for m in evening.public if "Table 1: <@" in m.stored.content]


def podiums(evening):
    return [m for m in evening.public if "champion" in m.text]


async def sign_up(evening, game="tunge", people=None, **options):
    organiser, *others = people or evening.people
    await organiser.slash(f"{game} night", **{"deals": 1} | options)
    for person in others:
        await person.press("Join", on=board(evening))


async def begin(evening, game="tunge", **options):
    await sign_up(evening, game, **options)
    await evening.ana.press("Start", on=board(evening))


async def in_threads(evening):
    boss = evening.person("Boss", manage_guild=True)
    await boss.slash("cards settings")
    await boss.use(boss.private[-1], "settings:threads", ["in_threads"])


async def play_round(evening):
    seated = [person for person in evening.people if person.table]
    for person in seated:
        await person.press("My hand", on=calls(evening)[-1])
    while seated := [person for person in seated if person.table]:
        await evening.play([each for each in seated if each.table.id == seated[0].table.id])


async def test_one_command_seats_everyone_and_crowns_a_champion(evening, game):
    await sign_up(evening, game, rounds=2)
    assert "Signed up: 4**\nAna, Bo, Cira, Dan" in board(evening).text
    await evening.ana.press("Start")
    (call,) = calls(evening)
    assert sorted(call.stored.mention_user_ids) == sorted(each.id for each in evening.people)
    tables = [m for m in evening.public if any(id.startswith("hand:") for id in m.ids)]
    assert len(tables) == {"tunge": 1, "tonk": 2}[game]
    assert all(f"/{evening.channel.id}/{table.id})" in board(evening).text for table in tables)
    await evening.bo.press("My hand", on=call)
    assert evening.bo.holds_what_is_shown

    await play_round(evening)
    assert evening.public[-1].id == board(evening).id
    assert "Round 2 of 2 starts" in board(evening).text
    assert "· **1.00**" in board(evening).text
    result = evening.bo.private[-1]
    assert list(result.buttons) == ["Standings", "Review", "Record"]
    await evening.bo.press("Standings", on=result)
    assert "**You**" in evening.bo.told
    assert "You play in round 2" in evening.bo.told

    await evening.wait(29)
    assert len(calls(evening)) == 1
    await evening.wait(2)
    await play_round(evening)
    ((champion,),) = await evening.rows(
        "SELECT name FROM night_entries JOIN players ON id = player_id WHERE place = 1"
    )
    (podium,) = podiums(evening)
    assert f"{champion} is the champion" in podium.text
    assert f"🥇 {champion}" in podium.text
    assert len(calls(evening)) == 2
    winner = evening.people[["Ana", "Bo", "Cira", "Dan"].index(champion)]
    await winner.slash(f"{game} stats")
    assert "Nights won: 1" in winner.told
    assert len(evening.app.night.messages) == 0


async def test_a_night_set_for_later_starts_by_itself_across_restarts(evening):
    await sign_up(evening, rounds=2, **{"in": 7 * 24 * 60})
    await evening.ana.press("Leave", on=board(evening))
    eva = evening.person("Eva")
    evening.people.append(eva)
    await evening.restart(down=3600)
    await eva.press("Join", on=board(evening))
    assert calls(evening) == []
    await evening.wait(7 * 24 * 3600 - 3600)
    await evening.restart()
    (call,) = calls(evening)
    assert set(call.stored.mention_user_ids) == {each.id for each in evening.people[1:]}

    await play_round(evening)
    await evening.restart(down=3600)
    assert "Round 2 of 2" in board(evening).text
    await play_round(evening)
    await evening.restart()
    assert (len(calls(evening)), len(podiums(evening))) == (2, 1)


async def test_it_takes_the_servers_house_rules_and_never_its_hints(evening):
    boss = evening.person("Boss", manage_guild=True)
    await boss.slash("cards settings")
    await boss.use(boss.private[-1], "defaults:tunge")
    await boss.use(boss.private[-1], "option:tunge:rules", ["pickup_ends_turn", "hints"])
    await begin(evening)
    assert evening.ana.table.rules["pickup_ends_turn"]
    async with evening.refusing(evening.on_turn, "Hints are off"):
        await evening.on_turn.slash("tunge hint")


async def test_with_fewer_than_four_it_says_so_and_offers_an_ordinary_table(evening):
    await sign_up(evening, people=evening.people[:3], **{"in": 5})
    async with evening.refusing(evening.ana, "A night takes 4 people, and 3 have signed up"):
        await evening.ana.press("Start")
    assert evening.ana.private[-1].button("Open a table")
    await evening.wait(300)
    assert len(evening.public[-1].stored.mention_user_ids) == 3
    await evening.bo.press("Open a table", on=evening.public[-1])
    assert evening.bo.table.phase is Phase.LOBBY


async def test_a_second_night_in_the_channel_leads_to_the_first(evening):
    await evening.ana.slash("tunge night")
    assert "3 rounds · 3 deals · 90 seconds" in board(evening).text
    async with evening.refusing(evening.bo, "This channel already has a night"):
        await evening.bo.slash("tonk night")
    await evening.bo.press("Join", on=evening.bo.private[-1])
    assert "You are signed up" in evening.bo.told
    assert "Ana, Bo" in board(evening).text


@pytest.mark.parametrize("deleted", [False, True])
async def test_the_command_brings_back_a_sign_up_that_is_buried_or_deleted(evening, deleted):
    await sign_up(evening, **{"in": 7 * 24 * 60})
    old = board(evening)
    if deleted:
        evening.env.backend.delete_message(evening.channel.id, old.id)
    await evening.wait(24 * 3600)
    await evening.ana.slash("tunge night")
    assert board(evening).id > old.id
    await evening.ana.press("Start", on=board(evening))
    assert len(calls(evening)) == 1


@pytest.mark.parametrize("then", ["a round ends", "the command"])
async def test_a_live_message_that_was_once_refused_is_tried_again(evening, then):
    await begin(evening)
    old = board(evening)
    evening.env.inject_error(
        "POST", f"/channels/{evening.channel.id}/messages", status=403, code=50013
    )
    await evening.bo.slash("tunge night")
    assert board(evening).id == old.id
    await (play_round(evening) if then == "a round ends" else evening.bo.slash("tunge night"))
    assert evening.public[-1].id == board(evening).id != old.id


@pytest.mark.parametrize("language", ["da", "sr"])
async def test_its_public_messages_are_in_the_servers_language(evening, language):
    boss = evening.person("Boss", manage_guild=True)
    await boss.slash("cards settings")
    await boss.use(boss.private[-1], "settings:language", [language])
    await sign_up(evening, people=[evening.ana], clock=30, **{"in": 1})
    for person in evening.people[1:]:
        await person.use(board(evening), board(evening).ids[0])
    await evening.wait(600)
    with looking(Look(language)):
        ending = _("The night ends with no champion")
    assert ending in evening.public[-1].text
    assert not any(re.search("Round|Table|night", message.text) for message in evening.public)


async def test_only_the_organiser_or_a_moderator_manages_it(evening):
    await sign_up(evening)
    async with evening.refusing(evening.bo, "The organiser starts the night"):
        await evening.bo.press("Start")
    async with evening.refusing(evening.bo, "Only the night's organiser"):
        await evening.bo.press("Manage")
    old, moderator = board(evening), evening.person("Mod", manage_messages=True)
    await moderator.press("Manage")
    await moderator.press("Cancel the night")
    assert "Signed up" in board(evening).text
    await moderator.press("Cancel the night")
    assert "It was called off" in evening.public[-1].text
    async with evening.refusing(evening.bo, "That night is over"):
        await evening.bo.press("Join", on=old)


async def test_an_organiser_who_is_barred_neither_starts_nor_manages_it(evening):
    await sign_up(evening)
    await evening.ana.press("Manage")
    panel, boss = evening.ana.private[-1], evening.person("Boss", manage_guild=True)
    await boss.slash("cards settings")
    await boss.use(boss.private[-1], str(SetBar(evening.ana.id, True)))
    for label, message in (("Start", board(evening)), ("Cancel the night", panel)):
        async with evening.refusing(evening.ana, "has barred you"):
            await evening.ana.press(label, on=message)


async def test_someone_at_another_table_is_told_and_so_is_a_latecomer(evening):
    await evening.dan.slash("tonk start")
    await begin(evening)
    assert "You are at another table here" in evening.dan.told
    assert f"<@{evening.dan.id}>, you are at another table" in calls(evening)[0].stored.content
    eva = evening.person("Eva")
    await eva.press("Join", on=board(evening))
    assert "You play in round 2" in eva.told
    await eva.press("My hand", on=calls(evening)[0])
    assert "You have no table just now" in eva.told


async def test_someone_who_left_their_table_gets_their_seat_back_by_joining(evening):
    await begin(evening)
    await evening.bo.slash("tunge leave")
    await evening.bo.press("Standings", on=board(evening))
    assert "You sit out" in evening.bo.told
    await evening.bo.press("Join", on=evening.bo.private[-1])
    assert evening.bo.holds_what_is_shown


@pytest.mark.parametrize("organiser_plays", [False, True])
async def test_a_removed_player_leaves_their_table_unless_the_organiser_would_gain(
    evening, organiser_plays
):
    await sign_up(
        evening, people=[*evening.people, *[evening.person("Eva")] * (not organiser_plays)]
    )
    if not organiser_plays:
        await evening.ana.press("Leave", on=board(evening))
    await evening.ana.press("Start")
    table = evening.bo.table
    await evening.ana.press("Manage")
    await evening.ana.choose("Remove someone", "Bo")
    assert ("They also leave their table" in evening.ana.told) != organiser_plays
    assert evening.bo.table == table
    await evening.ana.press("Remove")
    seat = evening.app.tables.get(table.id).seats[table.seat_of(evening.bo.id)]
    assert seat.presence is (Presence.PRESENT if organiser_plays else Presence.GONE)
    async with evening.refusing(evening.bo, "You were removed"):
        await evening.bo.press("Join", on=board(evening))
    await evening.bo.press("Standings", on=calls(evening)[0])
    assert evening.bo.told.startswith("You were removed")
    assert not evening.bo.private[-1].button("Join")
    if not organiser_plays:
        await evening.bo.slash("tunge join")
        assert evening.bo.table is None


async def test_the_organiser_ends_it_in_the_break(evening):
    await begin(evening)
    await play_round(evening)
    await evening.ana.press("Manage")
    await evening.ana.press("End now")
    await evening.wait(60)
    assert (len(calls(evening)), len(podiums(evening))) == (1, 1)


async def test_a_night_that_everyone_walks_away_from_ends_by_itself(evening):
    await begin(evening, clock=30, deals=3)
    await evening.wait(600)
    (podium,) = podiums(evening)
    assert "no champion" in podium.text
    assert await evening.results() == []


async def test_erasure_takes_a_name_off_the_sign_up_at_once(evening):
    await sign_up(evening)
    await evening.bo.slash("cards privacy")
    await evening.bo.use(evening.bo.private[-1], "erase:here")
    assert "Signed up: 3" in board(evening).text
    assert "Bo" not in board(evening).text


async def test_a_night_whose_channel_is_deleted_is_called_off(evening):
    await begin(evening)
    evening.env.backend.delete_channel(evening.channel.id)
    await evening.env.settle()
    await evening.wait(60)
    assert await evening.rows("SELECT stage, round FROM nights") == [("cancelled", 1)]
    assert len(evening.app.night.messages) == 0


async def test_tables_open_in_threads_and_one_that_loses_its_thread_plays_on(evening):
    await in_threads(evening)
    await begin(evening, "tonk", rounds=1)
    threads = [thread.id for thread in evening.channel.threads]
    assert len(threads) == 2
    assert all(f"/{thread}/" in board(evening).text for thread in threads)
    evening.env.backend.delete_channel(threads[0])
    await evening.env.settle()
    assert f"/{threads[0]}/" not in board(evening).text
    await play_round(evening)
    assert "is the champion" in podiums(evening)[0].text
    assert await evening.rows("SELECT DISTINCT ending FROM matches") == [("played_out",)]


async def test_everyone_is_told_of_a_cancelling_in_mid_round_and_plays_their_match_out(evening):
    await begin(evening)
    await evening.ana.press("Manage")
    await evening.ana.press("Cancel the night")
    assert "Matches in play go on" in evening.ana.told
    await evening.ana.press("Cancel the night")
    assert "It was called off" in evening.public[-1].text
    await evening.bo.press("My hand", on=calls(evening)[0])
    assert evening.bo.holds_what_is_shown


async def test_a_night_typed_in_a_tables_thread_is_held_in_its_channel(evening):
    await in_threads(evening)
    await evening.dan.slash("tonk start")
    ana = evening.ana.elsewhere(evening.channel.threads[0])
    await ana.slash("tunge night")
    assert f"The sign-up is in <#{evening.channel.id}>" in ana.told
    assert "Signed up: 1" in board(evening).text
