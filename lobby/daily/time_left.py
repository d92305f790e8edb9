"""Puts a daily game's time in words, as `games/clocks.js` does on its page."""

UNITS = {"day": 24 * 60, "hour": 60, "minute": 1}


def in_words(milliseconds: int) -> str:
    """Return the largest unit and the next, such as `2 days 5 hours`, counting a begun minute."""
    minutes, parts = -(-max(0, milliseconds) // 60_000), list[str]()
    for unit, length in UNITS.items():
        count, minutes = divmod(minutes, length)
        if count or parts:
            parts.append(f"{count} {unit}{'s' * (count != 1)}" if count else "")
    return " ".join(parts[:2]).strip() or "no time"
