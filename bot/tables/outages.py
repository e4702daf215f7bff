"""How long each shard has been out of Discord's reach. Players are not timed meanwhile."""

from collections.abc import Callable

from db.postings import Shards


class Outages:
    def __init__(self, shards: Shards, now: Callable[[], float]) -> None:
        self._shards = shards
        self._now = now
        self._past = dict.fromkeys(shards.ids, 0.0)
        self._down_since = dict.fromkeys(shards.ids, now())

    @property
    def all_up(self) -> bool:
        return not self._down_since

    def went_down(self, shard_id: int) -> None:
        self._down_since.setdefault(shard_id, self._now())

    def came_up(self, shard_id: int) -> None:
        if shard_id in self._down_since:
            self._past[shard_id] += self._now() - self._down_since.pop(shard_id)

    def heard_from(self, server_id: int) -> None:
        self.came_up(self._shards.of(server_id))

    def is_down(self, server_id: int) -> bool:
        return self._shards.of(server_id) in self._down_since

    def down_for(self, server_id: int) -> float:
        now = self._now()
        return now - self._down_since.get(self._shards.of(server_id), now)

    def total(self, server_id: int) -> float:
        return self._past.get(self._shards.of(server_id), 0) + self.down_for(server_id)
