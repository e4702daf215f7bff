"""Tables whose shuffles and searches follow a seed."""

from contextlib import contextmanager
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

from bot.tables import lobby


@contextmanager
def seeded_tables(seed, salt):
    """The real salt is an id, so the time or any new message would deal other cards."""
    start = lobby.start
    seeded = SimpleNamespace(token_bytes=Random(seed).randbytes, randbits=Random(seed).getrandbits)
    with (
        patch("bot.actions.opening.secrets", seeded),
        patch("bot.tables.thinker.secrets", seeded),
        patch.object(lobby, "start", lambda table, now, by, _: start(table, now, by, salt)),
    ):
        yield
