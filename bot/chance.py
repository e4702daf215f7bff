"""All the randomness that decides a game. It is in one place so that tests can seed it."""

import secrets

from engine.shuffle import SECRET_BYTES


def secret() -> bytes:
    """The secret of a shuffle, from the operating system."""
    return secrets.token_bytes(SECRET_BYTES)


def seed() -> int:
    """A seed for a draw by lot."""
    return secrets.randbits(32)
