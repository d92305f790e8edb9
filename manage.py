#!/usr/bin/env python
"""Runs the `chessdada` command from a checkout."""

from chessdada.cli import main

if __name__ == "__main__":
    main()
