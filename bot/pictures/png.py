"""A palette image as a PNG. Most of the cost is deflating, where ISA-L outruns Pillow."""

import struct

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
