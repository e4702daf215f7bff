"""What is stored comes back as it was."""

import pytest
from msgspec.structs import asdict, replace

from bot.tables import archive
from db import matches, players, postings, servers
from db.postings import Shards, StoredPosting
from db.values import (
    Ending,
    Maker,
    Options,
    Preferences,
    Presence,
    Seat,
    ServerSettings,
    StoredMove,
    StoredTable,
    TurnProgress,
)
from tests.db.club import ELSEWHERE, HOME, a_club, contents

AWKWARD_NAMES = [
    "Robert'); DROP TABLE players;--",
    "? $1 %s :name \\",
    "007",
    "1e3",
    "NULL",
    " WITHOUT ROWID",
    "Đorđe Ђорђе 🂡 \u202e",
    "two\nlines",
]


async def test_every_field_of_a_table_comes_back(club):
    ana = await club.person("Ana")
    seat = Seat(ana, Presence.AWAY, misses=2, hints=3, ready=True, wants_end=True)
    before = StoredTable(
        id=2**63 - 1,
        server_id=HOME,
        channel_id=2**62 + 1,
        game_name="tonk",
        opened_at=1_800_000_000.123456,
        options=Options(7, {"a_switch": True, "a_number": 1}, clock=30, hints=True, level="hard"),
        language="sr",
        seats=(Seat(), seat),
    )
    after = replace(
        before,
        seats=(seat, Seat()),
        salt="0012",
        kind_name="practice",
        dealt=2,
        revision=2,
        deadline=0.1 + 0.2,
        host_deadline=5.5,
        stage=TurnProgress.REMINDED,
        ending=Ending.AGREED,
        ended_at=1_800_000_001.5,
    )
    moves = [StoredMove(n, 1, n % 2, "draw", maker) for n, maker in enumerate(Maker, 9)]

    await club.do(matches.insert, before, bytes(range(32)))
    (rows,) = await club.ask(matches.read, [before.id])
    assert asdict(rows.table()) == asdict(before)
    await club.do(matches.update, before, after, moves)
    (rows,) = await club.ask(matches.read, [before.id])
    assert asdict(rows.table()) == asdict(after)
    assert rows.stored_moves() == moves
    assert rows.secret == bytes(range(32))


async def test_lobbies_and_matches_outlast_the_connection(location, game):
    async with a_club(location) as club:
        ana, bo = await club.people("Ana Bo")
        lobby = await club.open(game, [ana, None])
        playing = await club.to_the_last_move(await club.start(game, [ana, bo, None], deals=2))
        over = await club.play(game, [ana, bo])
    async with a_club(location) as club:
        assert list(await club.another_bot()) == [lobby, playing]
        assert await archive.closed(club.database, HOME, over.id) == over


async def test_matches_are_read_in_the_order_asked_for_without_the_unknown(club):
    ana = await club.person("Ana")
    first, second = [await club.open("tonk", [ana]) for _ in range(2)]
    found = await club.ask(matches.read, [second.id, 404, first.id])
    assert [rows.id for rows in found] == [second.id, first.id]
    assert await club.ask(matches.read, []) == []


async def test_settings_belong_to_one_server(club):
    settings = ServerSettings("da", (2**62, 5), options={"tonk": Options(4, {"a_rule": True})})
    await club.do(servers.save_settings, HOME, settings)
    await club.person("Ana")
    assert await club.ask(servers.settings, HOME) == settings
    assert await club.ask(servers.settings, ELSEWHERE) == ServerSettings()


async def test_preferences_follow_a_person_to_a_new_server(club):
    ana, bo = await club.people("Ana Bo")
    chosen = Preferences("sr", text_only=True, four_colour=True, by_suit=True, reminders=False)
    await club.do(players.change_preferences, ana.user_id, lambda _: chosen)
    await club.person("Ana", ELSEWHERE)
    await club.do(players.erase, ana.user_id, HOME)
    assert await club.ask(players.preferences, ana.user_id) == chosen
    assert await club.ask(players.preferences, bo.user_id) == Preferences()


async def test_a_new_name_keeps_the_same_row(club):
    ana = await club.person("Ana")
    await club.do(players.enrol, HOME, ana.user_id, "Anna", 99)
    assert await club.ask(players.find, HOME, ana.user_id) == replace(ana, name="Anna")
    assert await club.ask(players.find, ELSEWHERE, ana.user_id) is None


async def test_a_posting_is_kept_until_it_is_dropped(club):
    ana = await club.person("Ana")
    kept, dropped = [await club.open("tonk", [ana]) for _ in range(2)]
    posting = StoredPosting(kept.id, 1, '{"message_id":7}')
    await club.do(postings.save, [posting])
    await club.do(postings.drop, [dropped.id])
    assert await club.do(postings.adopt, 1, Shards(), club.now) == [posting]


async def test_a_name_is_only_ever_text(club):
    for name in AWKWARD_NAMES:
        await club.score({await club.person(name): (1, 0)}, rated=False)
    assert await club.ranking() == [(1, name) for name in AWKWARD_NAMES]
    assert len((await contents(club.database))["players"]) == len(AWKWARD_NAMES)


@pytest.mark.parametrize(("typed", "kept"), [("A\0na", "Ana"), ("Ana\ud83c", "Ana?")])
async def test_a_name_loses_only_what_no_text_can_hold(club, typed, kept):
    player = await club.person(typed)
    assert await club.ask(players.find, HOME, player.user_id) == replace(player, name=kept)
    assert player.name == kept
