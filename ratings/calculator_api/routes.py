"""Defines the calculators' routes. They read no account and change nothing, so skip CSRF."""

from dataclasses import dataclass, replace
from fractions import Fraction

from django.http import HttpRequest, StreamingHttpResponse
from ninja import Router

from chessdada.files import encodings, sheets
from chessdada.files.csv_lines import csv_line
from chessdada.refusal import BadMessage, Refusal
from chessdada.web.downloads import CSV, documented_as, download
from chessdada.words import gettext
from ratings.calculator_api import questions
from ratings.calculators import curve, game, initial, site, tournament, uschess
from ratings.calculators.lists.reading import Layout
from ratings.stakes import Stake, stake

router = Router(tags=["calculators"])

BYTES = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
CSV_HEADINGS = (
    *("game", "own_rating", "opponent_rating", "counted_gap", "score", "expected", "k", "change"),
    *("new_rating", "performance"),
)


@dataclass(frozen=True)
class FileText:
    """The decoded text of an uploaded file."""

    text: str
    encoding: str  # as people know it
    guessed: bool


@dataclass(frozen=True)
class ListedGame:
    """A game, and the line of the list that it was read from."""

    line: int
    opponent: int
    score: float


@dataclass(frozen=True)
class ReadList:
    """An account of how a list was read. It can be rated only if it has no faults."""

    games: list[ListedGame]
    layout: Layout
    notes: list[str]
    faults: list[str]


@router.post("/chessdada", response=Stake)
def site_stake(request: HttpRequest, body: questions.StakeQuestion) -> Stake:
    """Work out what a rated game on this site would put at stake."""
    return stake(body.rating, body.games, body.opponent)


@router.post("/chessdada/working", response=site.StakeWorking)
def site_working(request: HttpRequest, body: questions.StakeQuestion) -> site.StakeWorking:
    """Show the arithmetic behind that stake, and the rating after each result."""
    return site.working(body.rating, body.games, body.opponent)


@router.post("/game", response=game.RatedGame)
def one_game(request: HttpRequest, body: questions.GameQuestion) -> game.RatedGame:
    """Rate one game, for the K that is given or found, or else for each of FIDE's."""
    return game.rate(body.rating, body.played(), body.factor(), body.method)


@router.post("/tournament", response=tournament.RatedTournament)
def many_games(
    request: HttpRequest, body: questions.TournamentQuestion
) -> tournament.RatedTournament:
    """Rate a tournament, or with `sequential` a batch of games."""
    games, notes = body.played()
    if (factor := body.factor()) is None:
        raise BadMessage(gettext("Give K, or the facts that decide it."), "k")
    rated = tournament.rate(body.rating, games, factor, body.method, body.sequential)
    return replace(rated, notes=notes + rated.notes)


@router.post("/tournament.csv", openapi_extra=documented_as(CSV))
def many_games_csv(
    request: HttpRequest, body: questions.TournamentQuestion
) -> StreamingHttpResponse:
    """Rate a tournament, and download the working as CSV."""
    rated, lines = many_games(request, body), [csv_line(CSV_HEADINGS)]
    for number, row in enumerate(rated.rows, 1):
        sums = (row.score, row.expected, rated.k, row.change)
        lines.append(csv_line((number, row.rating, row.opponent, row.gap, *sums, None, None)))
    totals = (rated.score, rated.expected, rated.k, rated.change, rated.new_rating)
    lines.append(csv_line(("Total", body.rating, None, None, *totals, rated.performance)))
    return download(["".join(lines)], CSV, "tournament.csv")


@router.post("/initial", response=initial.InitialRating)
def initial_rating(request: HttpRequest, body: questions.InitialQuestion) -> initial.InitialRating:
    """Work out FIDE's first rating for an unrated player."""
    # Converting through text gives the decimal that was sent, and not the float nearest to it.
    return initial.rate(Fraction(str(body.average_opponent)), body.games, Fraction(body.score))


@router.post("/uschess", response=uschess.Estimate)
def us_chess(request: HttpRequest, body: questions.UsChessQuestion) -> uschess.Estimate:
    """Estimate a US Chess rating after an event."""
    games, notes = body.played()
    rated = uschess.rate(body.rating, body.prior_games, games)
    return replace(rated, notes=notes + rated.notes)


@router.post("/curve", response=curve.Curve)
def expected_scores(request: HttpRequest, body: questions.Pairing) -> curve.Curve:
    """List a player's expected score against a range of opponents, by both methods."""
    return curve.around(body.rating, body.opponent)


@router.post("/list", response=ReadList)
def read_list(request: HttpRequest, body: questions.ListQuestion) -> ReadList:
    """Show how a list is read, even one with faults, so that its columns can be corrected."""
    read = body.examine(body.text)
    games = [ListedGame(n, game.opponent, float(game.score)) for n, game in read.games.items()]
    return ReadList(games, read.layout, read.notes, read.faults)


@router.post("/file", response=FileText, openapi_extra={"requestBody": {"content": BYTES}})
def file_text(request: HttpRequest) -> FileText:
    """Decode a saved list, whatever its encoding, so that it can be sent on as `text`."""
    try:
        encoding = encodings.detect(request.body, encodings.WESTERN).encoding
        text = sheets.decode_as(request.body, encoding)
    except Refusal as refusal:
        raise Refusal(refusal.code, refusal.message, "body") from None
    return FileText(text, encodings.WESTERN[encoding], encodings.is_guess(encoding))
