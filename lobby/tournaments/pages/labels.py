"""The words and signs with which pages show results."""

RESULT_WORDS = {
    "1-0": "White won",
    "1/2-1/2": "It was a draw",
    "0-1": "Black won",
    "+-": "White wins by forfeit",
    "-+": "Black wins by forfeit",
    "--": "Both lose by forfeit",
}
RESULT_SIGNS = {"1-0": "1–0", "1/2-1/2": "½–½", "0-1": "0–1", "+-": "+ −", "-+": "− +", "--": "− −"}


def side_signs(result: str) -> tuple[str, str]:
    """Return what White and Black each have in a crosstable. An open board has dots."""
    sign = RESULT_SIGNS.get(result, "·")
    return sign[0], sign[-1]


def points(value: float) -> str:
    """Write points as players do: 0, ½, 3½."""
    whole, half = divmod(round(value * 2), 2)
    return f"{whole or ''}½" if half else str(whole)
