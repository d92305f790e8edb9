"""ChessDada, a chess server that a club, school or community runs with one command."""

VERSION = "0.3.0"
