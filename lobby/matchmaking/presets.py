"""The time controls that are one click away."""

from games.rules.terms import TimeControl

_TIMES = [(1, 0), (2, 1), (3, 0), (3, 2), (5, 0), (5, 3), (10, 0), (15, 10), (30, 0)]
PRESETS = [TimeControl(minutes * 60, increment) for minutes, increment in _TIMES]
