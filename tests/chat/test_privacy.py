"""`/cards privacy`: a person's data, and its erasure."""

import json
from unittest.mock import patch

from bot.app import BEAT_SECONDS
from db import players
from engine import read_record
from tests.chat.messages import named_in


async def data_of(person):
    await person.slash("cards privacy")
    await person.press("Send me my data")
    return b"".join(person.private[-1].files.values()).decode()


async def erase(person, answer="Erase in this server"):
    await person.slash("cards privacy")
    await person.press("Erase me")
    await person.press(answer)


async def all_that_is_stored(evening):
    await evening.restart()
    tables = await evening.rows("SELECT name FROM sqlite_master WHERE type = 'table'")
    return str([await evening.rows(f"SELECT * FROM {name}") for (name,) in tables])


async def test_a_person_gets_their_data_but_nothing_secret_from_a_match_in_play(evening, game):
    await evening.finish(game)
    ana, bo = await evening.sit(game)
    await evening.on_turn.press("Draw")
    data, table = await data_of(ana), ana.table
    assert json.loads(data)["player"]["user_id"] == ana.id
    assert [result["won"] for result in json.loads(data)["results"]] == [1]
    assert [(each["channel_id"], each["ending"]) for each in json.loads(data)["matches"]] == [
        (evening.channel.id, "win_taken"),
        (evening.channel.id, None),
    ]
    without_the_past = json.loads(data)
    del without_the_past["moves"][str(without_the_past["results"][0]["match_id"])]
    hidden = sum(table.match.deal.hands, table.match.deal.stock)
    assert named_in(json.dumps(without_the_past, ensure_ascii=False), hidden) == []
    assert table.secret.hex() not in data and str(bo.id) not in data


async def test_nothing_is_kept_about_someone_who_only_looks(evening, game):
    await evening.sit(game, start=False)
    cira = evening.cira
    for command in (f"{game} leaderboard", f"{game} learn", f"{game} stats", "cards preferences"):
        await cira.slash(command)
    assert await data_of(cira) == ""
    assert "nothing" in cira.told


async def test_erasure_needs_a_confirmation(evening):
    await evening.finish("tunge")
    await erase(evening.ana, "Keep my data")
    assert "Ana" in await data_of(evening.ana)


async def test_an_erased_person_goes_from_records_and_the_others_results_stay(evening, game):
    ana, bo = evening.people[:2]
    await evening.finish(game)
    await bo.slash(f"{game} stats")
    before = bo.told
    await erase(ana)
    await bo.slash(f"{game} stats")
    assert bo.told == before
    await bo.press("Record", on=evening.table)
    (record,) = bo.private[-1].files.values()
    assert list(read_record(record).players) == ["Erased player", "Bo"]
    for command in ("leaderboard", "history"):
        await bo.slash(f"{game} {command}")
        assert "Bo" in bo.sees[-1].text and "Ana" not in bo.sees[-1].everything
    stored = await all_that_is_stored(evening)
    assert "Bo" in stored and "Ana" not in stored and str(ana.id) not in stored


async def test_being_erased_in_mid_match_robs_nobody_of_their_win(evening, game):
    ana, bo = await evening.sit(game)
    await evening.a_turn_each([ana, bo])
    await erase(bo)
    assert "Bo" not in evening.table.text + ana.hand_text
    async with evening.refusing(bo, "already started"):
        await bo.use(evening.table, f"join:{ana.table.id}")
    await evening.restart()
    await ana.press("Take the win", on=evening.table)
    assert await evening.results() == [("Ana", 1), ("", 2)]
    assert "(+" in evening.table.text


async def test_an_erased_person_leaves_a_lobby(evening, game):
    ana, bo = await evening.sit(game, start=False)
    await erase(ana)
    assert "Ana" not in evening.table.text
    assert len(bo.table.seats) == 1


async def test_erasure_is_for_one_server_or_for_all(evening):
    ana = evening.ana
    abroad, other = evening.abroad(ana, evening.bo)
    await evening.finish("tunge")
    await evening.sit("tunge", [abroad, other])
    await erase(ana)
    assert await data_of(ana) == ""
    assert abroad.table and "Ana" in await data_of(abroad)
    await erase(ana, "Erase in all servers")
    assert abroad.table is None
    assert str(ana.id) not in await all_that_is_stored(evening)


async def test_someone_erased_by_another_process_leaves_the_table(evening, game):
    ana, bo = await evening.sit(game)
    async with evening.database.transaction() as session:
        await players.erase(session, bo.id, None)
    await evening.wait(2 * BEAT_SECONDS)
    assert bo.table is None
    assert "Bo" not in evening.table.text + ana.hand_text


async def test_the_heartbeat_goes_on_after_a_beat_that_fails_unexpectedly(evening, errors):
    ana, bo = await evening.sit("tunge")
    with patch.object(players, "erased_at_tables", side_effect=ValueError("a damaged row")):
        await evening.wait(BEAT_SECONDS)
    assert str(errors.pop().exc_info[1]) == "a damaged row"
    async with evening.database.transaction() as session:
        await players.erase(session, bo.id, None)
    await evening.wait(2 * BEAT_SECONDS)
    assert bo.table is None
    assert "Bo" not in evening.table.text + ana.hand_text


async def test_an_erased_name_leaves_the_files_while_the_bot_runs(evening, tmp_path):
    zdravka = evening.person("Zdravka")
    await evening.finish("tunge", [zdravka, evening.bo])
    await erase(zdravka)
    assert [path.name for path in tmp_path.iterdir() if b"Zdravka" in path.read_bytes()] == []


async def test_an_erased_players_old_next_deal_leaves_nothing_in_memory(evening, game):
    ana, bo = await evening.sit(game)
    table, hand = bo.table, bo.hand
    await bo.use(hand, "erase:here")
    await ana.press("Take the win")
    await bo.use(hand, f"next:{table.id}:{table.number}")
    assert "closed" in bo.told
    assert len(evening.app.delivery) == 0
