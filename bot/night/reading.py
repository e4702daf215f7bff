"""What follows from a night's stored rows: who is in it, its tables and its standings."""

from itertools import groupby

from bot.night import scoring
from bot.night.scoring import Finish, NightLine
from db.nights import Attendance, Entry, Night, Sitting
from db.values import Player
from engine.games import GAMES
from engine.match import merit

FEWEST, MOST = 4, 64


def organiser(night: Night) -> Player:
    return night.entries[0].player


def entry_of(night: Night, user_id: int) -> Entry | None:
    return next((entry for entry in night.entries if entry.player.user_id == user_id), None)


def attending(night: Night) -> list[Player]:
    """Those who want a seat in the next round."""
    entries = (entry for entry in night.entries if entry.attendance is Attendance.IN)
    return [entry.player for entry in entries if entry.player.user_id]


def is_attending(night: Night, user_id: int) -> bool:
    return any(player.user_id == user_id for player in attending(night))


def is_removed(night: Night, user_id: int) -> bool:
    entry = entry_of(night, user_id)
    return entry is not None and entry.attendance is Attendance.REMOVED


def field(night: Night) -> list[Player]:
    """Those in the standings: whoever attends or has played, unless removed or erased."""
    played = {sitting.player_id for sitting in night.sittings}
    return [
        entry.player
        for entry in night.entries
        if entry.player.user_id and entry.attendance is not Attendance.REMOVED
        if entry.attendance is Attendance.IN or entry.player.id in played
    ]


def tables(night: Night, round: int | None = None) -> list[list[Sitting]]:
    """The tables of one round or of all, in the order in which they opened."""
    sittings = (each for each in night.sittings if round in (None, each.round))
    return [list(table) for _, table in groupby(sittings, lambda each: each.match_id)]


def in_play(night: Night) -> list[int]:
    """The ids of the tables that have not ended."""
    return [table[0].match_id for table in tables(night) if table[0].score is None]


def table_of(night: Night, user_id: int) -> int | None:
    """The id of the table at which a person sits, or sat, in the latest round."""
    entry = entry_of(night, user_id)
    for sitting in night.sittings:
        if entry and sitting.player_id == entry.player.id and sitting.round == night.round:
            return sitting.match_id
    return None


def standings(night: Night, players: list[Player] | None = None) -> list[NightLine]:
    """The standings from the tables that have ended. `players` defaults to all who have sat."""
    if players is None:
        played = {sitting.player_id for sitting in night.sittings}
        players = [player for player in field(night) if player.id in played]
    game = GAMES[night.game]
    finishes = [
        [Finish(each.player_id, each.place, int(merit(game, each.score or 0))) for each in table]
        for table in tables(night)
        if table[0].score is not None
    ]
    return scoring.standings([player.id for player in players], finishes)
