"""What all pictures share."""

from abc import ABC, abstractmethod
from functools import lru_cache
from hashlib import blake2b

from PIL import Image

from bot.pictures.png import encode

# Discord scales a picture to the message's width, so one width keeps cards one size.
WIDTH = 600
MARGIN = 12


class Picture(ABC):
    """A frozen value that says what to show. Nothing is drawn until `png` is called."""

    __slots__ = ()

    @property
    def filename(self) -> str:
        """The same for equal pictures, in any process."""
        return _filename(self)

    def png(self) -> bytes:
        return encode(self.draw())

    @abstractmethod
    def draw(self) -> Image.Image:
        """The picture in the shared palette."""


@lru_cache(maxsize=4096)
def _filename(picture: Picture) -> str:
    return blake2b(repr(picture).encode(), digest_size=6).hexdigest() + ".png"
