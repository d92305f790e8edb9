"""A PNG of any depth keeps its picture and its transparency when it becomes the logo."""

import struct
import zlib
from io import BytesIO

import pytest
from PIL import Image

from chessdada.players.models import Logo
from chessdada.players.site_settings import logo

GREY, COLOR, GREY_WITH_ALPHA, COLOR_WITH_ALPHA = 0, 2, 4, 6
SIDE, CLEAR = 16, (0, 0, 0, 0)


def png(kind, depth, left, right, transparent=None):
    """Return a square with two halves. Pillow cannot write most of these kinds."""
    samples = left * (SIDE // 2) + right * (SIDE // 2)
    bits = "".join(f"{sample:0{depth}b}" for sample in samples)
    row = b"\0" + int(bits, 2).to_bytes(len(bits) // 8)
    chunks = [b"IHDR" + struct.pack(">IIBBBBB", SIDE, SIDE, depth, kind, 0, 0, 0)]
    if transparent:
        chunks.append(b"tRNS" + b"".join(sample.to_bytes(2) for sample in transparent))
    chunks += [b"IDAT" + zlib.compress(row * SIDE), b"IEND"]
    framed = ((len(each) - 4).to_bytes(4) + each + zlib.crc32(each).to_bytes(4) for each in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def halves_of_the_logo(content):
    logo.replace(BytesIO(content))
    stored = Image.open(BytesIO(Logo.objects.get(size=128).png))
    return stored.getpixel((16, 64)), stored.getpixel((112, 64))


@pytest.mark.parametrize(
    ("kind", "left", "right", "shown"),
    [
        (GREY, [0x2010], [0xC0FF], ((32, 32, 32, 255), (192, 192, 192, 255))),
        (GREY, [0], [0xFFFF], ((0, 0, 0, 255), (255, 255, 255, 255))),
        (GREY_WITH_ALPHA, [0x2010, 0xFFFF], [0xC0FF, 0], ((32, 32, 32, 255), CLEAR)),
        (COLOR, [0x2010, 0, 0xFFFF], [0, 0x8000, 0], ((32, 0, 255, 255), (0, 128, 0, 255))),
        (COLOR_WITH_ALPHA, [0x2010, 0, 0, 0xFFFF], [0, 0x8000, 0, 0], ((32, 0, 0, 255), CLEAR)),
    ],
)
def test_a_png_of_16_bits_shows_its_picture(site, kind, left, right, shown):
    assert halves_of_the_logo(png(kind, 16, left, right)) == shown


@pytest.mark.parametrize(
    ("kind", "depth", "drawn", "transparent", "shown"),
    [
        (GREY, 16, [0x2010], [0xFFFF], (32, 32, 32, 255)),
        (GREY, 16, [0x2010], [0x2011], (32, 32, 32, 255)),
        (GREY, 16, [0x2010], [0], (32, 32, 32, 255)),
        (COLOR, 16, [0, 0, 0], [0xFF00, 0x8000, 0], (0, 0, 0, 255)),
        (COLOR, 8, [0, 0, 0], [255, 128, 0], (0, 0, 0, 255)),
        (GREY, 4, [2], [15], (34, 34, 34, 255)),
        (GREY, 2, [1], [3], (85, 85, 85, 255)),
    ],
)
def test_only_the_transparent_colour_is_left_out(site, kind, depth, drawn, transparent, shown):
    content = png(kind, depth, drawn, transparent, transparent)
    assert halves_of_the_logo(content) == (shown, CLEAR)
