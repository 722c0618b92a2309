"""Drawing PNGs. resvg keeps the GIL as it works, so a site calls these through `think`."""

import struct
from base64 import b64encode
from math import hypot
from typing import NamedTuple

LARGEST_SIDE = 4096
_PAPER = "#fffaef"
_LOGO_SIDE = 128
_SAFE_CIRCLE = 0.8  # of an icon's side: a phone may cut away the rest
_JPEG_FRAMES = (0xC0, 0xC1, 0xC2)


class Picture(NamedTuple):
    content: bytes
    media_type: str
    width: int
    height: int


class Logos(NamedTuple):
    logo: bytes
    icon_192: bytes
    icon_512: bytes


def draw(svg: str, background: str | None = None) -> bytes:
    """Only for the site's own SVG, since one can name files to include."""
    from resvg_py import svg_to_bytes

    return svg_to_bytes(svg_string=svg, background=background, skip_system_fonts=True)


def data_url(content: bytes, media_type: str = "image/png") -> str:
    return f"data:{media_type};base64,{b64encode(content).decode()}"


def read_picture(content: bytes) -> Picture | None:
    """Reads only a PNG's or JPEG's header, so that a huge one can be refused unopened."""
    try:
        if content.startswith(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"):
            return Picture(content, "image/png", *struct.unpack_from(">II", content, 16))
        at = 2
        while content.startswith(b"\xff\xd8") and content[at : at + 1] == b"\xff":
            kind, length, _, height, width = struct.unpack_from(">BHBHH", content, at + 1)
            if kind in _JPEG_FRAMES:
                return Picture(content, "image/jpeg", width, height)
            at += 2 + length
    except struct.error:
        pass
    return None


def draw_logos(upload: Picture) -> Logos | None:
    """Afresh, so that nothing of the file but its pixels is kept. None if it shows nothing."""
    longest, diagonal = max(upload.width, upload.height), hypot(upload.width, upload.height)
    logo = _centred(upload, _LOGO_SIDE, _LOGO_SIDE / longest)
    if logo == draw(_svg(_LOGO_SIDE, _LOGO_SIDE, "")):
        return None
    icons = (_centred(upload, side, side * _SAFE_CIRCLE / diagonal, _PAPER) for side in (192, 512))
    return Logos(logo, *icons)


def _centred(picture: Picture, side: int, scale: float, background: str | None = None) -> bytes:
    width, height = picture.width * scale, picture.height * scale
    # By halves, since resvg would skip pixels, and thin lines with them.
    while picture.width > 2 * width and min(picture.width, picture.height) > 1:
        half = picture.width // 2, picture.height // 2
        picture = Picture(draw(_svg(*half, _image(picture, 0, 0, *half))), "image/png", *half)
    image = _image(picture, (side - width) / 2, (side - height) / 2, width, height)
    return draw(_svg(side, side, image), background)


def _image(picture: Picture, x: float, y: float, width: float, height: float) -> str:
    source = data_url(picture.content, picture.media_type)
    return f'<image x="{x}" y="{y}" width="{width}" height="{height}" href="{source}"/>'


def _svg(width: int, height: int, inside: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">{inside}</svg>'
    )
