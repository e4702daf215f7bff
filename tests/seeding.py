"""Tables whose shuffles and searches follow a seed."""

from contextlib import contextmanager
from random import Random
from unittest.mock import patch

from bot import chance
from bot.tables import lobby


@contextmanager
def seeded_secrets(seed):
    secrets, seeds = Random(seed), Random(seed)
    with (
        patch.object(chance, "secret", lambda: secrets.randbytes(32)),
        patch.object(chance, "seed", lambda: seeds.getrandbits(32)),
    ):
        yield


@contextmanager
def seeded_tables(seed, salt):
    """The real salt is an id, so the time or any new message would deal other cards."""
    deal = lobby.deal_at_once

    def dealt(table, now, own_salt):
        # Decks that tables share were chosen before any of them opened, with their salt.
        return deal(table, now, salt if table.closes_at is None else own_salt)

    with seeded_secrets(seed), patch.object(lobby, "deal_at_once", dealt):
        yield
