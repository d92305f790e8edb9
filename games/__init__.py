"""One game from start to end: its rules, clocks, log, deadlines and PGN."""
