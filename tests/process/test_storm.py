"""The short storm, and proof that each of its checks can fail."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import msgspec
import pytest
import pytest_asyncio

from benchmarks.storm import daily, idle
from benchmarks.storm.answers import Answers
from benchmarks.storm.clocks import Clocks
from benchmarks.storm.currency import Currency
from benchmarks.storm.ledger import Glance, Ledger
from benchmarks.storm.outages import Outage
from benchmarks.storm.secrecy import Secrecy
from benchmarks.storm.storm import Plan, Storm
from bot.pictures import Hand
from bot.screens.text import card
from tests.loopback.interaction import Interaction
from tests.loopback.message import Attachment, Message
from tests.loopback.server import until
from tests.process.sitting import PATIENCE, Sitting, eventually

SHORT = Plan(
    kills=3, moves=200, parties=5, most_rounds=1, daily=0, most_deals=1, last_moves=40, severity=0
)

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def storm(tmp_path_factory):
    storm = Storm(SHORT, tmp_path_factory.mktemp("storm"))
    await storm.run()
    yield storm
    storm.ledger.close()


@pytest.fixture
def tamper(storm, tmp_path, monkeypatch):
    """Runs a statement on a copy of the storm's database, which the checks then read."""

    def run(sql, *values):
        storm.ledger.rows("VACUUM INTO ?", str(tmp_path / "tampered"))
        storm.ledger.close()
        monkeypatch.setattr(storm.ledger, "path", tmp_path / "tampered")
        with closing(sqlite3.connect(storm.ledger.path)) as connection, connection:
            connection.execute(sql, values)

    yield run
    storm.ledger.close()


@pytest.fixture
def acknowledged(storm):
    moves = storm.receipts.acknowledged.items()
    return next(place for place, made in moves if made and made[1] == "person")


async def test_the_hand_of_someone_removed_from_a_lobby_is_not_taken_for_stale(bot):
    """The short storm removes someone only now and then."""
    ledger = Ledger(bot.database)
    currency = Currency(bot.server, ledger)
    bot.server.on_message.append(currency.saw)
    sitting = await Sitting(bot, "tunge").open()
    await sitting.ana.press(sitting.public[0], "Options")
    (form,) = await until(
        lambda: [each for each in sitting.ana.sees(sitting.channel) if each.selects], PATIENCE
    )
    bo = (await sitting.stored()).seats[1].player
    await sitting.ana.select(form, f"eject:{sitting.id}:", [str(bo.id)])
    await until(lambda: sitting.hand(sitting.bo) is None, PATIENCE)
    await sitting.ana.press(sitting.public[0], "Start")
    await until(lambda: sitting.hand(sitting.ana), PATIENCE)

    async def all_current():
        return not list(currency.faults([await sitting.stored()]))

    await eventually(all_current)
    assert currency.checked == 3
    ledger.close()


async def test_the_storm_breaks_no_promise(storm):
    audit = await storm.audit()
    assert audit == {promise: [] for promise in audit}
    assert storm.kills >= SHORT.kills and storm.moves >= SHORT.moves
    assert storm.receipts.acknowledged and storm.messages_checked and storm.ledger.count("results")
    assert storm.nights.checked


async def test_a_lost_move_would_be_found(storm, tamper, acknowledged):
    tamper("DELETE FROM moves WHERE match_id = ? AND number >= ?", *acknowledged)
    assert any("when acknowledged" in fault for fault in storm.receipts.faults(storm.ledger))


async def test_a_move_made_twice_would_be_found(storm, tamper, acknowledged):
    again = "SELECT match_id, 9999, deal, seat, move, maker FROM moves"
    tamper(f"INSERT INTO moves {again} WHERE match_id = ? AND number = ?", *acknowledged)
    assert any("nobody clicked" in fault for fault in storm.receipts.faults(storm.ledger))


@pytest.mark.parametrize(
    ("promise", "damage"),
    [
        ("endings", "UPDATE matches SET ending = NULL WHERE ending = 'played_out'"),
        ("results", "UPDATE standings SET matches = matches + 1"),
        ("results", "DELETE FROM results WHERE ordinal = (SELECT min(ordinal) FROM results)"),
        ("nights", "UPDATE night_entries SET place = coalesce(place, 0) + 1"),
        ("nights", "UPDATE nights SET stage = 'break' WHERE id = (SELECT max(id) FROM nights)"),
        ("nights", "UPDATE nights SET round = 2"),
        ("nights", "DELETE FROM night_seats"),
    ],
)
async def test_an_open_table_or_a_miscounted_result_would_be_found(storm, tamper, promise, damage):
    tamper(damage)
    assert list((await storm.checks())[promise])


@pytest.mark.parametrize("viewer", ["an onlooker", "a rival"])
@pytest.mark.parametrize("where", ["text", "id", "picture", "secret", "log"])
async def test_a_leak_would_be_found(storm, monkeypatch, viewer, where):
    past = next(
        each
        for each in await storm.matches()
        if each.table.match and each.positions()[0].match.deal.outcome is None
    )
    table, hidden = past.table, past.positions()[0].match.deal.hands[1]
    leaks = {"text": card(hidden[0]), "id": f"move:{hidden[0]}:", "secret": table.secret.hex()}
    picture = Hand((hidden,))
    file = Attachment(1, picture.filename, "", "", 1, picture.png())
    parts = [{"type": 2, "custom_id": f"hand:{table.id}", "label": "x"}]
    message = Message(1, None, table.seats[0].player.user_id if viewer == "a rival" else None)

    def faults(words="", files=(), log=""):
        watcher = Secrecy(storm.ledger)
        layout = msgspec.json.encode([*parts, {"type": 10, "content": words}])
        watcher.saw(replace(message, layout=layout, attachments=files))
        return list(watcher.faults([past], log))

    monkeypatch.setattr(storm.ledger, "table", lambda id: Glance(id, number=1, over=False))
    assert faults() == []
    if where == "picture":
        assert faults(files=(file,))
    else:
        assert faults(log=str(hidden[0])) if where == "log" else faults(leaks[where])


async def test_a_message_left_behind_would_be_found(storm, tamper):
    tamper("UPDATE players SET name = 'Someone else'")
    assert list((await storm.checks())["messages"])


@pytest.mark.parametrize("gauge", [*idle.GAUGES, idle.MEGABYTES])
async def test_growth_would_be_found(storm, gauge):
    more = 1 + (idle.MEGABYTES_KEPT if gauge == idle.MEGABYTES else 0)
    assert list(idle.growth(storm.idle, storm.idle | {gauge: storm.idle[gauge] + more}))


@pytest.mark.parametrize(("seconds", "outage", "found"), [(31, 0, 0), (20, 0, 1), (31, 20, 1)])
async def test_a_turn_cut_short_would_be_found(storm, tamper, seconds, outage, found):
    ((table_id,),) = storm.ledger.rows("SELECT min(match_id) FROM moves WHERE number = 1")
    tamper("UPDATE moves SET maker = 'clock' WHERE match_id = ? AND number = 1", table_id)
    clocks = Clocks(storm.ledger)
    clocks.seen[table_id] = {1: 0, 2: seconds}
    assert len(list(clocks.faults([Outage("REST down", 5, 5 + outage)]))) == found


async def test_a_wrong_champion_would_be_found(storm, monkeypatch):
    ((night_id,),) = storm.ledger.rows("SELECT min(id) FROM nights WHERE stage = 'finished'")
    everyone = " ".join(name for (name,) in storm.ledger.rows("SELECT name FROM players"))
    monkeypatch.setitem(storm.nights.podiums, night_id, {1: f"{everyone} is the champion"})
    assert any("announced" in fault for fault in (await storm.checks())["nights"])


async def test_a_daily_deal_that_is_not_the_same_for_all_would_be_found(storm):
    played = next(past.table for past in await storm.matches() if past.table.places)
    first = msgspec.structs.replace(played, kind_name="daily")
    second = msgspec.structs.replace(first, secret=b"other cards")
    faults = " ".join(daily.faults([first, second], storm.ledger))
    assert "other cards" in faults and "second attempt" in faults and "moves give" in faults


async def test_an_interaction_without_an_answer_would_be_found(storm):
    answers = Answers(storm.server, [])
    storm.server.tokens.unanswered.append(Interaction(1, None, None, "a click"))
    assert answers.missed == [] and "no answer to a click" in answers.faults()
