"""Says where the manual's files are, and which of its pages the site shows."""

from pathlib import Path

_IN_A_WHEEL = Path(__file__).with_name("docs")  # `setup.py` copies the manual here.
_IN_A_CHECKOUT = Path(__file__).parents[3] / "docs"

FOLDER = _IN_A_WHEEL if _IN_A_WHEEL.is_dir() else _IN_A_CHECKOUT
IMAGES = FOLDER / "images"  # These are served as static files.

# A page's name is the path of its file without `.md`, and also its address under `/help/`.
SECTIONS = {
    "For players": (
        "players/playing",
        "players/daily",
        "players/tournaments",
        "players/ratings",
        "players/practice",
        "players/notifications",
    ),
    "For organisers": ("organisers/members", "organisers/results", "organisers/tournaments"),
    "For admins": ("admins/setting-up", "admins/accounts", "admins/ratings"),
    "Reference": (
        "reference/rules",
        "reference/ratings",
        "reference/tournaments",
        "reference/imports",
        "reference/files",
        "reference/calculators",
        "reference/practice",
        "reference/access",
        "reference/limits",
    ),
}
NAMES = frozenset(name for names in SECTIONS.values() for name in names)
