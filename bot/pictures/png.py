"""A palette image as a PNG. Most of the cost is deflating, where ISA-L outruns Pillow."""

import struct

from isal.isal_zlib import compress, crc32
from PIL import Image

from bot.pictures.palette import LEVELS

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _INDEXED = 8, 3


def encode(image: Image.Image) -> bytes:
    # Cropping past the edge puts a 0 before each row, which is the mark for "not filtered".
    rows = image.crop((-1, 0, *image.size)).tobytes()
    chunks = {
        b"IHDR": struct.pack(">2I2B3x", *image.size, _BITS, _INDEXED),
        b"PLTE": LEVELS,
        b"IDAT": compress(rows, 1),
        b"IEND": b"",
    }
    return _SIGNATURE + b"".join(
        struct.pack(f">I4s{len(data)}sI", len(data), kind, data, crc32(kind + data))
        for kind, data in chunks.items()
    )
