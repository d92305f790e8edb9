"""Stores the club's logo, in the sizes that pages and a phone's home screen need."""

import hashlib
from io import BytesIO
from typing import IO

from django.db import transaction
from PIL import Image, ImageOps

from chessdada.players.models import Club, Logo
from chessdada.refusal import BadMessage

SIZES = (128, 192, 512)
FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
MAX_PIXELS = 25_000_000
TOO_LARGE = "A logo is at most 25 million pixels. Save a smaller copy."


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
        return ImageOps.exif_transpose(picture).convert("RGBA")
    except Image.DecompressionBombError:
        raise BadMessage(TOO_LARGE) from None
    except (OSError, SyntaxError, ValueError):  # Pillow raises each of these for a damaged file.
        raise BadMessage("That file is not a whole PNG, JPEG, WebP or GIF picture.") from None


def _in_each_size(picture: Image.Image) -> dict[int, bytes]:
    pictures = {}
    for size in SIZES:
        ImageOps.pad(picture, (size, size)).save(png := BytesIO(), "PNG", optimize=True)
        pictures[size] = png.getvalue()
    return pictures
