"""The committed shuffle: every deck of a match follows from a secret and a salt."""

import hashlib
import hmac

from msgspec import Struct

from engine.cards import DECK, Cards

SECRET_BYTES = 32


def commitment(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


class Shuffle(Struct, frozen=True):
    """A secret and a salt, which fix a match's decks and its first dealer."""

    secret: bytes
    salt: str

    def deck(self, deal: int) -> Cards:
        """The deck of a deal, counted from 1, top first."""
        return tuple(sorted(DECK, key=lambda card: self._digest(f"{deal}:{card}")))

    def first_dealer(self, players: int) -> int:
        return int.from_bytes(self._digest("dealer"), "big") % players

    def _digest(self, subject: str) -> bytes:
        return hmac.digest(self.secret, f"{self.salt}:{subject}".encode(), "sha256")

    def __repr__(self) -> str:
        return f"Shuffle(commitment={commitment(self.secret)!r}, salt={self.salt!r})"
