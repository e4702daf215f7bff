"""Makes this version's folder of fixtures, through the real bot: python -m tests.released.make"""

import asyncio
import json
import re
import tempfile
from importlib.metadata import version
from pathlib import Path

import msgspec

from bot.screens.text import signed
from bot.tables import archive
from db import files
from engine.games import GAMES
from tests.chat.conftest import SALT
from tests.daily.playing import to_the_end
from tests.released.server import PEOPLE, SERVER_ID, the_server
from tests.seeding import seeded_tables


def written(cards):
    return " ".join(map(str, cards))


async def a_game(evening, people, game, folder, known):
    """A match that is over, and another in play."""
    ana, bo, third, _ = people
    evening.channel = ana.channel
    table_id = await evening.play(await evening.sit(game, [ana, bo, third], deals=2))
    known["record buttons"][game] = evening.table.button("Record")["custom_id"]
    await ana.press("Record", on=evening.table)
    (folder / f"{game}.json").write_bytes(*ana.private[-1].files.values())
    over = await archive.closed(evening.database, SERVER_ID, table_id)
    known["scores"][game] = [deal.outcome.scores for deal in over.match.finished]

    seated = await evening.sit(game, [ana, bo], deals=1)
    await evening.a_turn_each(seated)
    table, mover = ana.table, next(person for person in seated if person.on_turn)
    moves = await evening.rows(
        "SELECT move FROM moves WHERE match_id = ? ORDER BY number", table.id
    )
    known["in play"][game] = {
        "hands": [written(person.view.hand) for person in seated],
        "moves": [move for (move,) in moves],
        "draw": mover.hand.moves["draw"][0],
        "ratings": [[seat.player.id, over.ratings[seat.player.id].after] for seat in table.seats],
    }


async def a_daily_deal(evening, ana, bo):
    """One attempt that is finished, and one that is not."""
    tables = evening.app.tables
    await bo.slash("tonk daily")
    (table,) = tables.private(SERVER_ID, bo.id, "tonk")
    await evening.apply(table.id, to_the_end)
    par = (await tables.find(SERVER_ID, table.id)).epilogue.par
    await ana.slash("tonk daily")
    await ana.use(ana.hand, *ana.hand.moves["draw"])
    (table,) = tables.private(SERVER_ID, ana.id, "tonk")
    move, _ = next(iter(ana.hand.moves.values()))
    hand = written(table.seen_by(0).hand)
    return {"table": table.id, "hand": hand, "move": move, "par": signed(sum(par))}


async def a_night(evening, people):
    """In its second and last round."""
    ana = people[0]
    evening.channel = ana.channel
    await ana.slash("tunge night", rounds=2, deals=1)
    for person in people[1:]:
        await person.press("Join")
    await ana.press("Start")
    for person in people:
        await person.slash("tunge hand")
    await evening.play(people)
    await evening.wait(31)
    board = next(m for m in evening.public if any("night-manage" in id for id in m.ids))
    await ana.press("Standings", on=board)
    return {
        "standings": board.button("Standings")["custom_id"],
        "points": re.findall(r"\d\.\d+", ana.told),
    }


async def make(folder, scratch):
    known = {"in play": {}, "record buttons": {}, "scores": {}}
    async with the_server(scratch / "tunge.sqlite3", scratch) as (evening, rooms):
        known["night"] = await a_night(evening, rooms["night"])
        for game in GAMES:
            await a_game(evening, rooms[game], game, folder, known)

        ana, bo, *_ = rooms["lobby"]
        await ana.slash("cards settings")
        await ana.use(ana.private[-1], "settings:language", ["en"])
        await ana.use(ana.private[-1], "option:tonk:deals", ["2"])
        await bo.slash("cards preferences")
        await bo.use(bo.private[-1], "prefer:switches", ["four_colour"])
        known["daily"] = await a_daily_deal(evening, ana, bo)
        await ana.slash("tonk start", clock=300, level="easy")
        known["lobby"] = {
            "join": ana.lobby.button("Join")["custom_id"],
            "start": ana.lobby.button("Start")["custom_id"],
            "options": ana.table.options,
        }

        ana, bo, *_ = rooms["challenge"]
        await bo.slash("tunge solo")
        known["solo"] = bo.hand.button("Refresh")["custom_id"]
        await ana.slash("tonk start", **{"with": bo.actor})
        known["challenge"] = f"accept:{ana.table.id}"

        known["ids"] = {
            part["custom_id"]: [option["value"] for option in part.get("options", ())[:1]]
            for people in rooms.values()
            for person in people
            for message in person.sees
            for part in message.parts
            if "custom_id" in part
        }
        known["settings"] = await evening.app.profiles.settings(SERVER_ID)
        known["preferences"] = await evening.app.profiles.preferences(PEOPLE["Bo"])
        known["totals"] = sorted(
            await evening.rows(
                "SELECT game, board, name, matches, wins, score FROM standings "
                "JOIN players ON players.id = player_id WHERE period = 'all'"
            )
        )
    files.copy(scratch / "tunge.sqlite3", folder / "tunge.sqlite3")
    text = json.dumps(msgspec.to_builtins(known), indent=1, ensure_ascii=False)
    (folder / "known.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    folder = Path(__file__).parent / version("tunge")
    folder.mkdir()  # A released folder is never made again.
    with tempfile.TemporaryDirectory() as scratch, seeded_tables(11, SALT):
        asyncio.run(make(folder, Path(scratch)))
