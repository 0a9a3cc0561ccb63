"""SVG as PNG. vl-convert is used because it brings its own font, which a bare server lacks."""

import math
import re
import struct
import zlib

from hexpipes._common.checks import whole_number
from hexpipes._common.extras import require
from hexpipes.errors import RulesError

MOST_PIXELS = 40_000_000
#: A text chunk, by which the command knows a file that it may write over.
OWN_MARK = b"tEXtSoftware\0hexpipes"

_SHARP_SCALE = 2
_HEADER_LENGTH = 33


def require_png() -> None:
    """Stop with the install command unless PNG can be written."""
    require("png", "vl_convert")


def png_of(svg: str, width: int | None) -> bytes:
    """One of the library's pictures, that many pixels wide."""
    require_png()
    import vl_convert

    size = re.search(r'viewBox="0 0 (\S+) ([^"]+)"', svg)
    assert size is not None, "every picture has a viewBox"
    own_width, own_height = map(float, size.groups())
    widest = math.floor(math.sqrt(MOST_PIXELS * own_width / own_height))
    if width is None:
        width = min(widest, round(_SHARP_SCALE * own_width))
    if (width := whole_number(width, "a picture's width", 20)) > widest:
        raise RulesError(
            f"a picture may have at most {MOST_PIXELS:,} pixels",
            remedy=f"give this one a width of at most {widest:,}",
        )
    # The library rounds the size down, so a little more makes up for float error.
    data = vl_convert.svg_to_png(svg, scale=(width + 0.1) / own_width)
    chunk = (
        struct.pack(">I", len(OWN_MARK) - 4) + OWN_MARK + struct.pack(">I", zlib.crc32(OWN_MARK))
    )
    return data[:_HEADER_LENGTH] + chunk + data[_HEADER_LENGTH:]
