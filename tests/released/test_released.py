"""What each released version left on people's disks, and in their chats, must go on working.

Each folder here was made by that version, through the real bot. Never edit or remake one:
a release that changes the database, the record or a button's id adds its own, with `make.py`.
"""

import json
import re
import shutil
from pathlib import Path

import msgspec
import pytest

from bot.cli import main
from bot.cli.stored import opened, version_of
from bot.tables import archive
from bot.tables.recount import Recount
from db import schema
from db.connect import is_postgres
from engine import read_record
from tests.chat.conftest import errors  # noqa: F401
from tests.daily.playing import to_the_end
from tests.db.club import contents
from tests.released.server import PEOPLE, SERVER_ID, as_released, the_server

FOLDERS = sorted(Path(__file__).parent.glob("[0-9]*"))
since_1_1 = pytest.mark.parametrize("folder", FOLDERS[1:], ids=lambda path: path.name)


@pytest.fixture(params=FOLDERS, ids=lambda path: path.name)
def folder(request):
    return request.param


@pytest.fixture
def known(folder):
    """What the bot knew when it stopped, and the ids of the buttons that it had shown."""
    return json.loads((folder / "known.json").read_text(encoding="utf-8"))


@pytest.fixture
async def stored(folder, location, tmp_path):
    """The released database, of each kind, not yet migrated."""
    file = shutil.copy(folder / "tunge.sqlite3", tmp_path)
    if is_postgres(location):
        await as_released(file, location, tmp_path)
    return location


@pytest.fixture
async def upgraded(stored, tmp_path, errors):  # noqa: F811
    async with the_server(stored, tmp_path) as server:
        yield server


async def test_every_row_is_there_after_the_upgrade(stored):
    async def rows(database):
        async with database.reading() as session:
            return {
                table: sorted(
                    map(tuple, await session.run(f"SELECT {columns} FROM {table}")), key=repr
                )
                for table, columns in names.items()
            }

    async with opened(stored, peek=True) as database:
        async with database.reading() as session:
            tables = await session.table_names() - {"tunge_migrations"}
            names = {table: ", ".join(await session.column_names(table)) for table in tables}
        before = await rows(database)
    async with opened(stored) as database:
        assert await rows(database) == before
        assert await version_of(database) == schema.latest()
    assert all(before[table] for table in ("matches", "seats", "moves", "results", "postings"))


async def test_a_match_in_play_goes_on_by_its_old_button_to_the_end(upgraded, known, game):
    evening, rooms = upgraded
    left, seated = known["in play"][game], [person for person in rooms[game] if person.table]
    assert [" ".join(map(str, person.view.hand)) for person in seated] == left["hands"]
    for person in seated:
        await person.slash(f"{game} hand")
    (mover,) = (person for person in seated if person.on_turn)
    number = mover.table.number
    await mover.use(mover.hand, left["draw"])
    assert mover.table.number > number

    evening.channel = mover.channel
    table = await archive.closed(evening.database, SERVER_ID, await evening.play(seated))
    assert table.match.over
    assert {id: change.before for id, change in table.ratings.items()} == dict(left["ratings"])
    past = await archive.release(evening.database, SERVER_ID, table.id)
    assert [made.move for made in past.moves][: len(left["moves"])] == left["moves"]


async def test_a_lobby_is_joined_and_started_by_its_old_buttons(upgraded, known):
    _, rooms = upgraded
    ana, bo, *_ = rooms["lobby"]
    await ana.slash("tonk table")
    await bo.use(ana.lobby, known["lobby"]["join"])
    await ana.use(ana.lobby, known["lobby"]["start"])
    assert len(bo.view.hand) == 5
    assert known["lobby"]["options"].items() <= msgspec.to_builtins(bo.table.options).items()


async def test_an_old_record_button_gives_the_same_record(upgraded, folder, known, game):
    _, rooms = upgraded
    ana = rooms[game][0]
    await ana.slash(f"{game} leaderboard")
    await ana.use(ana.sees[-1], known["record buttons"][game])
    (sent,) = ana.private[-1].files.values()
    assert read_record(sent) == read_record((folder / f"{game}.json").read_bytes())


def test_an_old_record_replays_to_the_same_scores(folder, known, game, capsys):
    assert main(["replay", str(folder / f"{game}.json"), "--trace"]) == 0
    positions = map(json.loads, capsys.readouterr().out.splitlines())
    assert [each["scores"] for each in positions if each["ending"]] == known["scores"][game]


async def test_settings_preferences_and_totals_are_kept_and_can_be_rebuilt(upgraded, known):
    evening, _ = upgraded
    profiles = evening.app.profiles
    settings = msgspec.json.encode(await profiles.settings(SERVER_ID))
    assert json.loads(settings) == known["settings"]
    assert msgspec.to_builtins(await profiles.preferences(PEOPLE["Bo"])) == known["preferences"]
    totals = await evening.rows(
        "SELECT game, board, name, matches, wins, score FROM standings "
        "JOIN players ON players.id = player_id WHERE period = 'all'"
    )
    assert sorted(map(list, totals)) == known["totals"]

    before = await contents(evening.database)
    await Recount(evening.database, SERVER_ID).run()
    assert (await contents(evening.database))["results"] == before["results"]


@since_1_1
async def test_a_daily_deal_goes_on_and_ranks_beside_one_that_was_finished(upgraded, known):
    evening, rooms = upgraded
    ana, left = rooms["lobby"][0], known["daily"]
    await ana.slash("tonk daily")
    table = evening.app.tables.get(left["table"])
    assert " ".join(map(str, table.seen_by(0).hand)) == left["hand"]
    await ana.use(ana.hand, left["move"])
    assert evening.app.tables.get(table.id).number > table.number
    await evening.apply(table.id, to_the_end)
    assert f"par {left['par']}" in ana.told and "of 2 so far" in ana.told


@since_1_1
async def test_a_night_goes_on_to_its_champion(upgraded, known):
    evening, rooms = upgraded
    people = rooms["night"]
    evening.channel = people[0].channel
    await people[0].slash("cards help")
    await people[0].use(people[0].private[-1], known["night"]["standings"])
    assert re.findall(r"\d\.\d+", people[0].told) == known["night"]["points"] != []
    for person in people:
        await person.slash("tunge hand")
    await evening.play(people)
    assert "is the champion" in evening.public[-1].text


@since_1_1
async def test_a_challenge_and_a_solo_match_go_on_and_every_id_is_read(upgraded, known):
    evening, rooms = upgraded
    ana, bo, *_ = rooms["challenge"]
    await bo.slash("cards games")
    await bo.use(bo.private[-1], known["challenge"])
    assert bo.table is ana.table and bo.holds_what_is_shown
    await bo.slash("tunge solo")
    assert bo.hand.button("Refresh")["custom_id"] == known["solo"]
    router = evening.app.dispatcher.router
    assert [id for id, chosen in known["ids"].items() if router.read(id, chosen) is None] == []
