"""Reads FIDE's tournament report format into sheets, so that it is imported as any table is.

gacrux parses it. That has no documented interface, so its version is pinned.
"""

import re
from collections import defaultdict
from contextlib import suppress
from datetime import date, timedelta
from itertools import permutations
from typing import Any

from chessdada.files import dates
from chessdada.files.sheets import Row
from chessdada.files.tables import Sheet
from chessdada.refusal import BadMessage, Code, Refusal
from chessdada.words import Number, gettext, joined

MAX_GAMES = 3000  # gacrux compares each game with every other.
MAX_DAYS = timedelta(days=400)  # from the start to any round
ROUNDS_START, ROUND_WIDTH = 89, 10

_PLAYER = re.compile(r"^001 (?=[ \d]{4} ) *(\d+) .{30}.*", re.MULTILINE)
_SCORES = {"W": "1", "D": "½", "L": "0"}


def is_trf(text: str) -> bool:
    return _PLAYER.search(text[:20_000].replace("\u00a0", " ")) is not None


def players(text: str) -> list[Sheet]:
    """Return a sheet of the players, each on the line that the file gives them."""
    report = _Report(text)
    rows = [Row(report.lines[id], cells) for id, cells in report.players.items()]
    return [Sheet("", [Row(0, ("Name", "Rating")), *rows])]


def games(text: str) -> list[Sheet]:
    """Return a sheet for each round. A game is on White's line, and a title gives the date."""
    report, rounds = _Report(text), defaultdict(list)
    for game in report.games:
        if game["black"] and game["white"] and game["white"]["cid"]:
            rounds[game["round"]].append(report.row(game))
    header = Row(0, ("White", "Black", "Result", "Event", "Round"))
    return [
        Sheet(f"Round {number}", [*report.title(number), header, *sorted(rows)])
        for number, rows in sorted(rounds.items())
    ]


class _Report:
    def __init__(self, text: str) -> None:
        from gacrux.gacruxexeptions import GacruxError
        from gacrux.trf2json import trf2json

        text = self._text = text.replace("\u00a0", " ")
        self.lines, size = {}, 0
        for number, line in enumerate(re.finditer(r"(?m)^.*", text), 1):
            if player := _PLAYER.match(line[0]):
                self.lines[int(player[1])] = number
                size += max(1, (len(line[0].rstrip()) - ROUNDS_START) // ROUND_WIDTH)
            if max(size, number) > 2 * MAX_GAMES:
                message = gettext(
                    "A tournament report holds at most %(max_games)s games.",
                    max_games=Number(MAX_GAMES),
                )
                raise Refusal(Code.TOO_LARGE, message)
        parser = trf2json()
        # Programs disagree on the lines about teams and pairing rules, which are not needed. Nor
        # are gacrux's checks of the points, which come after it has read every player.
        with suppress(GacruxError):
            parser.parse_file(re.sub(r"(?m)^(?!001 ).*", "", text), False)
        if faults := [each for each in parser.chessjson["status"]["error"] if "trf-file" in each]:
            raise BadMessage(
                joined([gettext("This tournament report cannot be read."), faults[0][:200]])
            )
        self.games: list[dict[str, Any]] = parser.get_tournament(1)["gameList"]
        profiles = {each["id"]: each for each in parser.chessjson["event"]["profiles"]}
        self.players = {
            id: (profiles[each["profileId"]]["fideName"].strip(), _rating(each))
            for id, each in parser.pcompetitors.items()
            if id in self.lines
        }

    def row(self, game: dict[str, Any]) -> Row:
        sides = (game["white"], game["black"])
        white, black = (self.players.get(side["cid"], ("",))[0] for side in sides)
        result = "-".join(_SCORES.get(side.get("result"), "?") for side in sides)
        if not game["rated"]:
            result = "unrated" if game["played"] else "forfeit" if "1" in result else "*"
        line = self.lines.get(sides[0]["cid"]) or self.lines.get(sides[1]["cid"], 0)
        return Row(line, (white, black, result, self._said("012").strip(), str(game["round"])))

    def title(self, round: int) -> list[Row]:
        """Return a row with the round's date, or else the tournament's first day, if it has one."""
        start, at = self._said("042").strip(), ROUNDS_START - 4 + (round - 1) * ROUND_WIDTH
        numbers = re.findall(r"\d\d", self._said("132")[at : at + ROUND_WIDTH])[-3:]
        # The format puts the year first and the day last, but programs use other orders too.
        for year, month, day in permutations(numbers) if len(numbers) == 3 else ():
            with suppress(ValueError, Refusal):
                played = date(2000 + int(year), int(month), int(day))
                if not start or timedelta() <= played - dates.read(start, "dmy") <= MAX_DAYS:
                    return [Row(0, (played.isoformat(),))]
        return [Row(0, (start,))] if start else []

    def _said(self, code: str) -> str:
        found = re.search(rf"(?m)^{code} (.*)", self._text)
        return found[1] if found else ""


def _rating(competitor: dict[str, Any]) -> str:
    return str(competitor["rating"]["rating"]) if competitor["rating"] else ""
