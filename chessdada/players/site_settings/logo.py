"""Stores the club's logo, in the sizes that pages and a phone's home screen need."""

import hashlib
from io import BytesIO
from typing import IO

from django.db import transaction
from PIL import Image, ImageFile, ImageOps

from chessdada.players.models import Club, Logo
from chessdada.refusal import BadMessage
from chessdada.words import gettext, gettext_lazy

SIZES = (128, 192, 512)
FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
MAX_PIXELS = 25_000_000
TOO_LARGE = gettext_lazy("A logo is at most 25 million pixels. Save a smaller copy.")


def replace(file: IO[bytes] | None) -> None:
    """Make a picture the logo, or go back to the site's own icon for None."""
    pictures = {} if file is None else _in_each_size(_opened(file))
    with transaction.atomic():
        Logo.objects.all().delete()
        Logo.objects.bulk_create(Logo(size, png) for size, png in pictures.items())
        club = Club.lock()
        club.logo_version = hashlib.sha256(pictures[SIZES[0]]).hexdigest()[:12] if pictures else ""
        club.save()


def _opened(file: IO[bytes]) -> Image.Image:
    try:
        picture = Image.open(file, formats=FORMATS)
        if picture.width * picture.height > MAX_PIXELS:
            raise BadMessage(TOO_LARGE)
        _scale_transparent_color(picture)
        return _as_rgba(ImageOps.exif_transpose(picture))
    except Image.DecompressionBombError:
        raise BadMessage(TOO_LARGE) from None
    except (OSError, SyntaxError, ValueError):  # Pillow raises each of these for a damaged file.
        raise BadMessage(
            gettext("That file is not a whole PNG, JPEG, WebP or GIF picture.")
        ) from None


def _scale_transparent_color(picture: ImageFile.ImageFile) -> None:
    """Scale a 16-bit PNG's transparent colour to 8 bits, since Pillow scales only its pixels.

    The picture must not have been loaded, since Pillow then forgets how the file stored them.
    """
    if picture.format != "PNG" or (color := picture.info.get("transparency")) is None:
        return
    if [tile.args for tile in picture.tile] == ["RGB;16B"]:
        picture.info["transparency"] = tuple(part >> 8 for part in color)


def _as_rgba(picture: Image.Image) -> Image.Image:
    """Convert a picture to RGBA. Pillow alone would turn every 16-bit grey above 255 white."""
    if picture.mode != "I;16":
        return picture.convert("RGBA")
    transparent, levels = picture.info.pop("transparency", None), range(2**16)
    wide = picture.convert("I")  # Only this mode takes a table with an entry for every level.
    grey = wide.point([level >> 8 for level in levels], "L")
    alpha = wide.point([0 if level == transparent else 255 for level in levels], "L")
    return Image.merge("RGBA", (grey, grey, grey, alpha))


def _in_each_size(picture: Image.Image) -> dict[int, bytes]:
    pictures = {}
    for size in SIZES:
        ImageOps.pad(picture, (size, size)).save(png := BytesIO(), "PNG", optimize=True)
        pictures[size] = png.getvalue()
    return pictures
