"""Tables whose shuffles and searches follow a seed."""

from contextlib import contextmanager
from random import Random
from unittest.mock import patch

from bot import chance
from bot.tables import lobby


@contextmanager
def seeded_tables(seed, salt):
    """The real salt is an id, so the time or any new message would deal other cards."""
    deal, secrets, seeds = lobby.deal_at_once, Random(seed), Random(seed)
    with (
        patch.object(chance, "secret", lambda: secrets.randbytes(32)),
        patch.object(chance, "seed", lambda: seeds.getrandbits(32)),
        patch.object(lobby, "deal_at_once", lambda table, now, _: deal(table, now, salt)),
    ):
        yield
