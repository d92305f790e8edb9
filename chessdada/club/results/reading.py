"""Reads a file of results, which is a table, a tournament report or PGN."""

import re

from chessdada.club.results import pgn, scores
from chessdada.club.results.layout import RESULTS, SCORES
from chessdada.club.results.written import Written
from chessdada.files import lists, names, tables
from chessdada.files.headings import Meaning
from chessdada.files.layout import Choices, Record
from chessdada.files.lists import Reading
from chessdada.files.sheets import heading, quoted
from chessdada.players.names import full_names
from chessdada.words import gettext


def read(saved: bytes, choices: Choices) -> tuple[Reading, list[Written]]:
    """Return how a file was read, and its games as they are written."""
    if pgn.is_pgn(saved):
        pgn.check_length(saved)
        text = tables.decode(saved, choices.encoding)
        (reading := Reading()).take_encoding(text, "PGN")
        left_out = set(choices.left_out)
        return reading, [game for game in pgn.read(text.text) if game.place.key not in left_out]
    reading = lists.read(saved, RESULTS, choices)
    # In French and Spanish, B stands for White.
    is_b_white = any(heading(column.heading).startswith("blanc") for column in reading.columns)
    return reading, [_game(record, is_b_white) for record in reading.records]


def _game(record: Record, is_b_white: bool) -> Written:
    white, black = record.cell(Meaning.WHITE), record.cell(Meaning.BLACK)
    result, fault = record.cell(Meaning.RESULT) or record.cell(Meaning.WINNER), ""
    if not result:
        sides = list(map(record.cell, SCORES))
        result = scores.of_sides(*sides) if white and black else "".join(sides)
    elif won := [each for each, name in (("1-0", white), ("0-1", black)) if _names(result, name)]:
        fault = (
            gettext("The winner %(result)s could be either player.", result=quoted(result))
            if len(won) > 1
            else ""
        )
        result = won[0]
    elif is_b_white and result.lower() == "b":
        result = "1-0"
    return Written(
        record.place,
        record.cell(Meaning.DATE) or record.titled.get(Meaning.DATE, ""),
        *(white, black, result),
        event=record.cell(Meaning.EVENT),
        round=re.sub(r"(?<=\d)[.,]0+$", "", record.cell(Meaning.ROUND))
        or record.titled.get(Meaning.ROUND, ""),
        has_own_date=bool(record.cell(Meaning.DATE)),
        fault=fault,
    )


def _names(winner: str, player: str) -> bool:
    """Say whether a winner's cell has a player's name, or some of its words."""
    if scores.find(winner) or scores.is_missing(winner):
        return False
    winner = re.sub(r"(?i) (won|wins?|gewinnt|gagne|gana|wint)$", "", winner)
    winners, players = (
        set(full_names.in_any_order(names.without_marks(each)[0]).split())
        for each in (winner, player)
    )
    return bool(winners) and winners <= players
