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

    def is_down(self, server_id: int) -> bool:
        return self._shards.of(server_id) in self._down_since

    def total(self, server_id: int) -> float:
        shard_id, now = self._shards.of(server_id), self._now()
        return self._past.get(shard_id, 0) + now - self._down_since.get(shard_id, now)
