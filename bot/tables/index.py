"""The open tables in memory, and the ways to look one up."""

from collections.abc import Iterator
from itertools import count

from bot.tables.refusals import No, Refusal
from bot.tables.table import Table


class TableIndex:
    """Finds open tables by id, by channel and by person. No lookup changes anything."""

    def __init__(self) -> None:
        self._open: dict[int, Table] = {}
        self._channels: dict[int, list[int]] = {}
        self._people: dict[int, list[int]] = {}
        self._looked_at: dict[int, int] = {}
        self._looks = count(1)

    def __iter__(self) -> Iterator[Table]:
        return iter(list(self._open.values()))

    def __len__(self) -> int:
        return len(self._open)

    def __contains__(self, table_id: int) -> bool:
        return table_id in self._open

    def get(self, table_id: int) -> Table:
        if table_id not in self._open:
            raise Refusal(No.CLOSED)
        return self._open[table_id]

    def in_channel(self, channel_id: int) -> list[Table]:
        """The channel's public tables, oldest first."""
        return [self._open[id] for id in self._channels.get(channel_id, ())]

    def of_person(self, server_id: int, user_id: int) -> list[Table]:
        """The server's tables that the person has a part in, even those that they have left."""
        tables = (self._open[id] for id in self._people.get(user_id, ()))
        return [table for table in tables if table.server_id == server_id]

    def seating(self, channel_id: int, user_id: int) -> Table | None:
        """The table at which the person sits in this channel."""
        return next((table for table in self.in_channel(channel_id) if table.holds(user_id)), None)

    def private(self, server_id: int, user_id: int, game: str) -> list[Table]:
        """The person's private tables of a game, with the one that they last looked at first."""
        own = self.of_person(server_id, user_id)
        tables = [table for table in own if table.game_name == game and not table.kind.public]
        # After a restart, the latest deadline tells where they last moved.
        return sorted(tables, key=lambda t: (-self._looked_at.get(t.id, 0), -t.deadline))

    def own(self, server_id: int, channel_id: int, user_id: int, game: str) -> Table | None:
        """The table that a game's command is about: the person's here, or else a private one."""
        here = self.seating(channel_id, user_id)
        if here and here.game_name == game:
            return here
        return next(iter(self.private(server_id, user_id, game)), here)

    def note_look(self, table_id: int) -> None:
        """A hand of this table has just been shown."""
        if table_id in self._open:
            self._looked_at[table_id] = next(self._looks)

    def _remember(self, table: Table) -> None:
        old, new = self._open.get(table.id), None if table.ending else table
        if new:
            self._open[table.id] = new
        elif old:
            del self._open[table.id]
            self._looked_at.pop(table.id, None)
        _refile(self._channels, table.id, _channels(old), _channels(new))
        _refile(self._people, table.id, _people(old), _people(new))


def _channels(table: Table | None) -> set[int]:
    return {table.channel_id} if table and table.kind.public else set()


def _people(table: Table | None) -> set[int]:
    return set(table.user_ids) if table else set()


def _refile(index: dict[int, list[int]], table_id: int, old: set[int], new: set[int]) -> None:
    for key in new - old:
        index.setdefault(key, []).append(table_id)
    for key in old - new:
        index[key].remove(table_id)
        if not index[key]:
            del index[key]
