"""A palette image as a PNG. Most of the cost is deflating, where ISA-L outruns Pillow."""

import struct
from functools import lru_cache

from PIL import Image

from bot.pictures.palette import LEVELS

try:
    from isal.isal_zlib import compress, crc32
except ImportError:  # It is installed only on the machines for which it comes ready built.
    from zlib import compress, crc32

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _INDEXED = 8, 3


def encode(image: Image.Image) -> bytes:
    # The padding after each row serves as the 0 before the next, which means "not filtered".
    rows = b"\0" + memoryview(image.tobytes("raw", "P", image.width + 1))[:-1]
    return _head(image.size) + _chunk(b"IDAT", compress(rows, 1)) + _chunk(b"IEND", b"")


@lru_cache(maxsize=32)
def _head(size: tuple[int, int]) -> bytes:
    header = struct.pack(">2I2B3x", *size, _BITS, _INDEXED)
    return _SIGNATURE + _chunk(b"IHDR", header) + _chunk(b"PLTE", LEVELS)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return len(data).to_bytes(4) + kind + data + crc32(data, crc32(kind)).to_bytes(4)
