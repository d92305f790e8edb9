"""Names the themes of puzzles, which are those of the Lichess puzzle database."""

import re
from itertools import pairwise

from chessdada.words import Text, gettext, gettext_lazy, pgettext_lazy

NAMES = {
    "advancedPawn": gettext_lazy("Advanced pawn"),
    "advantage": gettext_lazy("Advantage"),
    "attackingF2F7": gettext_lazy("Attacking f2 or f7"),
    "attraction": gettext_lazy("Attraction"),
    "backRankMate": gettext_lazy("Back rank mate"),
    "bishopEndgame": gettext_lazy("Bishop endgame"),
    "capturingDefender": gettext_lazy("Capturing defender"),
    "castling": gettext_lazy("Castling"),
    "clearance": gettext_lazy("Clearance"),
    "crushing": gettext_lazy("Crushing"),
    "defensiveMove": gettext_lazy("Defensive move"),
    "deflection": gettext_lazy("Deflection"),
    "discoveredAttack": gettext_lazy("Discovered attack"),
    "doubleCheck": gettext_lazy("Double check"),
    "endgame": gettext_lazy("Endgame"),
    "enPassant": gettext_lazy("En passant"),
    "exposedKing": gettext_lazy("Exposed king"),
    "fork": gettext_lazy("Fork"),
    "hangingPiece": gettext_lazy("Hanging piece"),
    "interference": gettext_lazy("Interference"),
    "intermezzo": gettext_lazy("Intermezzo"),
    "kingsideAttack": gettext_lazy("Kingside attack"),
    "knightEndgame": gettext_lazy("Knight endgame"),
    "long": pgettext_lazy("a puzzle", "Long"),
    "mate": gettext_lazy("Mate"),
    "middlegame": gettext_lazy("Middlegame"),
    "oneMove": gettext_lazy("One move"),
    "opening": gettext_lazy("Opening"),
    "pawnEndgame": gettext_lazy("Pawn endgame"),
    "pin": gettext_lazy("Pin"),
    "promotion": gettext_lazy("Promotion"),
    "queenEndgame": gettext_lazy("Queen endgame"),
    "queensideAttack": gettext_lazy("Queenside attack"),
    "quietMove": gettext_lazy("Quiet move"),
    "rookEndgame": gettext_lazy("Rook endgame"),
    "sacrifice": gettext_lazy("Sacrifice"),
    "short": pgettext_lazy("a puzzle", "Short"),
    "skewer": gettext_lazy("Skewer"),
    "smotheredMate": gettext_lazy("Smothered mate"),
    "superGM": gettext_lazy("Super GM"),
    "trappedPiece": gettext_lazy("Trapped piece"),
    "underPromotion": gettext_lazy("Under promotion"),
    "veryLong": pgettext_lazy("a puzzle", "Very long"),
    "xRayAttack": gettext_lazy("X-ray attack"),
    "zugzwang": gettext_lazy("Zugzwang"),
}


def in_words(theme: str) -> Text:
    """Return a theme's name. One that is not listed here, such as `myTheme`, gives “My theme”."""
    if mate := re.fullmatch(r"mateIn(\d+)", theme):
        return gettext("Mate in %(moves)s", moves=mate[1])
    spaced = (
        f" {this}" if last.islower() and (this.isupper() or this.isdigit()) else this
        for last, this in pairwise(f" {theme}")
    )
    return NAMES.get(theme) or "".join(spaced).capitalize()
