"""Runs the `chessdada` command as `python -m chessdada`."""

from chessdada.cli import main

main()
