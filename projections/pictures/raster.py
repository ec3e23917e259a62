"""A picture as a PNG, since mail apps do not show SVG."""

import resvg_py

from bottlepost.projections.pictures.typeface import BOLD, FAMILY, MEDIUM

# About two pixels for each point of a phone's screen.
PNG_WIDTH = 750


def to_png(svg: str) -> bytes:
    """Only the bundled font is used, so the picture is the same on every machine."""
    return resvg_py.svg_to_bytes(
        svg_string=svg,
        width=PNG_WIDTH,
        # Smoothing only the text halves the file, and a phone's small pixels hide the steps.
        shape_rendering="crisp_edges",
        skip_system_fonts=True,
        font_files=[str(MEDIUM), str(BOLD)],
        font_family=FAMILY,
        sans_serif_family=FAMILY,
    )
