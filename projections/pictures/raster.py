"""A picture as a PNG, since mail apps do not show SVG."""

import re
from io import BytesIO
from math import ceil

from bottlepost.projections.pictures.indexing import indexed
from bottlepost.projections.pictures.lettering import outlined
from bottlepost.projections.pictures.painting import painted

# About two pixels for each point of a phone's screen.
PNG_WIDTH = 750

_VIEW_BOX = re.compile(r'viewBox="0 0 ([\d.]+) ([\d.]+)"')
_COLOUR = re.compile(r'="#([0-9a-fA-F]{6})"')
# Zlib's usual level takes twice as long to save a tenth.
_COMPRESSION = 3


def to_png(svg: str) -> bytes:
    """Draw what `svg.document` wrote. Any number of threads may call this at once.

    Only the bundled font is used, so the picture is the same on every machine.
    """
    box = _VIEW_BOX.search(svg)
    if not box:
        raise ValueError("The picture has no viewBox.")
    height = ceil(PNG_WIDTH * float(box[2]) / float(box[1]))
    image = painted(outlined(svg), PNG_WIDTH, height)
    colours = map(bytes.fromhex, dict.fromkeys(_COLOUR.findall(svg)))
    png = BytesIO()
    indexed(image, colours).save(png, "PNG", compress_level=_COMPRESSION)
    return png.getvalue()
