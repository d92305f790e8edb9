"""A tournament as TRF, PGN and CSV."""

from functools import partial
from itertools import chain
from typing import cast

from django.http import HttpRequest, StreamingHttpResponse
from django.utils.text import slugify
from msgspec.structs import replace

from chessdada.files.csv_lines import BYTE_ORDER_MARK, csv_line
from chessdada.files.names import with_family_first
from chessdada.live.process.serving import process_of
from chessdada.players.groups.visibility import viewer_of
from chessdada.players.models import Player
from chessdada.players.names import full_names
from chessdada.players.names.shown_names import ShownNames
from chessdada.players.schemas import full_name
from chessdada.web.addresses import absolute
from chessdada.web.days import site_date
from chessdada.web.downloads import CSV, PGN, download
from chessdada.web.paging import stream
from chessdada.web.viewer import Viewer
from chessdada.words import in_english
from games import pgn
from games.live.reading import GameReader
from lobby.tournaments import systems
from lobby.tournaments.models import Board, Tournament
from lobby.tournaments.rules import fractions, trf
from lobby.tournaments.rules.crosstable import PLAYED
from ratings import scoresheets

TRF = "text/plain"


def as_trf(tournament: Tournament, viewer: Viewer) -> StreamingHttpResponse:
    system, days = systems.of(tournament), (tournament.started_at, tournament.finished_at)
    start, end = (f"{site_date(day):%Y/%m/%d}" if day else "" for day in days)
    about = {
        "012": tournament.name,
        "042": start,
        "052": end,
        "062": str(len(system.entrants)),
        "092": f"Individual: {system.trf_type()}",
        "122": in_english(str(tournament.time_control)) if system.way.is_online else "",
    }
    shown = ShownNames(viewer)
    names = [with_family_first(shown.listed(entrant.player)) for entrant in system.entrants]
    crosstable, apart = system.crosstable, []
    if tournament.is_finished:  # Whatever was not played then never will be.
        played = tuple(each for each in crosstable.pairings if each.result)
        crosstable = replace(crosstable, rounds=tournament.round, pairings=played)
    elif system.has_rounds_left and "byes" not in system.refuses:
        byes = (*crosstable.byes, *system.sitting_out(tournament.round + 1))
        crosstable, apart = replace(crosstable, byes=byes), system.apart
    ranks = {standing.player: standing.rank for standing in system.standings_of_all}
    dates = {round: f"{day:%y/%m/%d}" for round, day in system.days.items()}
    text = trf.write(crosstable, names, ranks, about, dates, apart)
    return download([text], TRF, _file(tournament, "trf"))


def as_pgn(tournament: Tournament, request: HttpRequest) -> StreamingHttpResponse:
    games = scoresheets.games(viewer_of(request)).filter(board__tournament=tournament)
    write = partial(scoresheets.as_pgn, process_of(request)[GameReader], request)
    text = stream(games.order_by("started_at", "id"), write, rows_at_once=scoresheets.AT_ONCE)
    typed = tournament.boards.filter(game=None, result__in=PLAYED).exclude(black=None)
    typed = typed.select_related("white", "black").order_by("round", "number")
    typed_text = stream(typed, partial(_typed_as_pgn, request))
    return download(chain(text, typed_text), PGN, _file(tournament, "pgn"))


def _typed_as_pgn(request: HttpRequest, board: Board) -> str:
    """Return a typed result that has not been rated, and so has no recorded game."""
    tournament = board.tournament
    sides = {"White": board.white, "Black": cast(Player, board.black)}
    names = {side: full_name(player, viewer_of(request)) for side, player in sides.items()}
    return pgn.without_moves(
        {
            "Event": tournament.name,
            "Site": absolute(request, tournament.get_absolute_url()),
            "Date": f"{board.typed_on:%Y.%m.%d}" if board.typed_on else "????.??.??",
            "Round": systems.of(tournament).round_name(board) or "-",
            **{side: player.username for side, player in sides.items()},
            "Result": board.result,
            **{f"{side}FullName": name for side, name in names.items() if name},
        }
    )


def as_csv(tournament: Tournament, viewer: Viewer) -> StreamingHttpResponse:
    system = systems.of(tournament)
    lines = [csv_line(("rank", "name", "full_name", "rating", "points", *tournament.tiebreaks))]
    for standing in system.standings:
        entrant = system.entrant(standing.player)
        who = (entrant.player.username, full_name(entrant.player, viewer), entrant.rating)
        figures = (f"{each:g}" for each in standing.tiebreaks.values())
        lines.append(
            csv_line((standing.rank, *who, fractions.in_decimals(standing.points), *figures))
        )
    return download([BYTE_ORDER_MARK + "".join(lines)], CSV, _file(tournament, "csv"))


def _file(tournament: Tournament, suffix: str) -> str:
    return f"{slugify(full_names.folded(tournament.name)) or tournament.id}.{suffix}"
