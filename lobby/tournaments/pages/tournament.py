"""A tournament's page, and its view for a projector. A script fetches either again on a change."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from chessdada.live.process import process_of
from chessdada.players import authority
from chessdada.players.models import Player, RealNames
from chessdada.players.visibility import club_of, viewer_of
from chessdada.refusal import Code, Refusal
from chessdada.web.addresses import absolute
from chessdada.web.refusing import shows_refusals
from chessdada.web.viewer import Viewer
from lobby.presence import online
from lobby.tournaments import results, rounds, schemas
from lobby.tournaments.already_recorded import MayBeRecorded
from lobby.tournaments.live_rounds import Whereabouts
from lobby.tournaments.models import MAX_PLAYERS, Play, System, Tournament
from lobby.tournaments.pages import buttons, own_part
from lobby.tournaments.pages.sheets import Sheets
from lobby.tournaments.reading import Reading

PLAYERS_PER_PAGE, LATEST_ARENA_GAMES, BOARDS_ON_THE_WALL, MAX_OFFERED = 300, 100, 24, 500
# With this many more players than rounds or fewer, a Swiss often runs out of legal pairings.
TOO_FEW_SPARE_PLAYERS = 3


@never_cache
@shows_refusals
def page(request: HttpRequest, id: str) -> HttpResponse:
    viewer = viewer_of(request)
    tournament = schemas.described().find(id, viewer)
    if request.method == "POST":
        return _press(request, tournament)
    sheets, now = Sheets(Reading(tournament), viewer), process_of(request).clock.now()
    views = _views(tournament)
    view = asked if (asked := request.GET.get("view", "")) in views else next(iter(views))
    is_organiser = tournament.is_organised_by(viewer)
    context = _common(sheets, now) | own_part.context(sheets, viewer.player, now)
    context |= {"views": views, "view": view, "is_organiser": is_organiser}
    if view == "pairings":
        context |= _pairings(sheets, request.GET.get("round", ""), now)
    elif view == "crosstable":
        sheets.fill_crosstable()
    elif view == "wall":
        live = tournament.boards.in_progress().exclude(id__in=tournament.boards.of(viewer.player))
        context["rows"] = sheets.rows(live)[:BOARDS_ON_THE_WALL]
    elif view == "players":
        context |= _players(sheets, viewer, now)
    else:
        context |= _standings(request, sheets)
    if is_organiser:
        context |= _for_the_organiser(sheets)
    return render(request, "tournaments/tournament.html", context)


@never_cache
@shows_refusals
def projector(request: HttpRequest, id: str) -> HttpResponse:
    tournament = schemas.described().find(id, viewer_of(request))
    audience = _audience(request, tournament)
    sheets, now = Sheets(Reading(tournament), audience), process_of(request).clock.now()
    context = _common(sheets, now) | _pairings(sheets, "", now)
    if tournament.is_arena:
        context["rows"] = sheets.rows(tournament.boards.in_progress())[:BOARDS_ON_THE_WALL]
    context["link"] = absolute(request, tournament.get_absolute_url())
    return render(request, "tournaments/projector.html", context)


def _audience(request: HttpRequest, tournament: Tournament) -> Viewer:
    """Return a viewer who sees full names only if all the tournament's players may see them."""
    club = club_of(request)
    takes_guests = club.admits_guests and tournament.admits_guests and not tournament.group_id
    has_guests = takes_guests or tournament.entrants.filter(player__guest=True).exists()
    enough = [RealNames.EVERYONE] if has_guests else [RealNames.EVERYONE, RealNames.MEMBERS]
    return Viewer(sight=viewer_of(request).sight) if club.real_names in enough else Viewer()


def _press(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    try:
        if said := buttons.press(request, tournament):
            messages.success(request, said)
    except MayBeRecorded as question:
        return redirect(f"{question.board.get_absolute_url()}?result={question.result}")
    except Refusal as refusal:
        if refusal.code is not Code.NO_PAIRING:  # The page explains a dead end by itself.
            messages.error(request, refusal.message)
    after = Tournament.objects.filter(id=tournament.id).first()
    if after is None:
        return redirect("tournaments")
    has_moved_on = (after.status, after.round) != (tournament.status, tournament.round)
    return redirect(request.path if has_moved_on else request.get_full_path())


def _views(tournament: Tournament) -> dict[str, str]:
    """Return the page's tabs. It opens on the first."""
    if tournament.is_planned:
        return {"players": "Players"}
    views = {"pairings": "Games" if tournament.is_arena else "Pairings", "standings": "Standings"}
    if tournament.is_arena or tournament.is_finished:
        views = dict(reversed(views.items()))
    if not tournament.is_arena:
        views["crosstable"] = "Crosstable"
    if tournament.is_running and tournament.play != Play.BOARD:
        views["wall"] = "Watch"
    return views | {"players": "Players"}


def _common(sheets: Sheets, now: int) -> dict[str, Any]:
    tournament = sheets.tournament
    open_boards = list(tournament.boards.open().values_list("round", "game", "set_aside"))
    return {
        "tournament": tournament,
        "sheets": sheets,
        "now": now,
        "round_now": min((round for round, _, _ in open_boards), default=tournament.round),
        "next_round": tournament.round + 1,
        "open_boards": len(open_boards),
        "in_progress": sum(game is not None for _, game, _ in open_boards),
        "set_aside": sum(game is None and aside for _, game, aside in open_boards),
        "is_time_up": tournament.is_arena and (tournament.due_at or 0) <= now,
        "takes_entries": tournament.is_planned
        or (tournament.is_running and not tournament.is_round_robin),
        "has_rounds_left": tournament.round != tournament.rounds,
    }


def _pairings(sheets: Sheets, asked: str, now: int) -> dict[str, Any]:
    tournament = sheets.tournament
    if tournament.is_arena:
        latest = tournament.boards.order_by("-number").values("id")[:LATEST_ARENA_GAMES]
        return {"rows": sheets.rows(tournament.boards.filter(id__in=latest).order_by("-number"))}
    paired = {str(each.number): each for each in tournament.paired.order_by("number")}
    first_open = tournament.boards.open().values_list("round", flat=True).first()
    if not (round := paired.get(asked) or paired.get(str(first_open or tournament.round))):
        return {}
    rows = sheets.rows(tournament.boards.filter(round=round.number))
    awaited = [id for row in rows if row.board.waits_until for id in row.board.players]
    return {
        "paired": list(paired.values()),
        "round": round,
        "rows": rows,
        "sitting_out": sheets.sitting_out(round.number, rows),
        "free": Whereabouts.of(tournament, awaited, now).free if awaited else (),
        "takes_taps": not tournament.has_closed(round.number),
    }


def _standings(request: HttpRequest, sheets: Sheets) -> dict[str, Any]:
    shown = Paginator(sheets.ranked, PLAYERS_PER_PAGE).get_page(request.GET.get("page"))
    scored = sheets.reading.sheets if sheets.tournament.is_arena else {}
    lines = [(person, scored.get(person.number)) for person in shown]
    context: dict[str, Any] = {"page": shown, "lines": lines}
    code, name = request.GET.get("tiebreak", ""), request.GET.get("of")
    if code in sheets.tiebreaks and (
        person := next((each for each in shown if each.handle == name), None)
    ):
        steps = [] if sheets.tournament.is_arena else sheets.working(person, code)
        context["working"] = (
            person,
            sheets.tiebreaks[code],
            person.standing.tiebreaks[code],
            steps,
        )
    return context


def _players(sheets: Sheets, viewer: Viewer, now: int) -> dict[str, Any]:
    tournament, people = sheets.tournament, sheets.by_number
    here = set(online.players(now).values_list("id", flat=True))
    byes = [(people[bye.player - 1], bye) for bye in sheets.reading.byes]
    context = {"people": [(each, each.entrant.player_id in here) for each in people], "byes": byes}
    if not tournament.is_organised_by(viewer):
        return context
    offered = authority.members(viewer)
    if tournament.group_id:
        offered = offered.filter(memberships__group=tournament.group_id)
    else:
        offered = Player.objects.filter(id__in=offered) | Player.objects.filter(id__in=here)
    offered = offered.filter(is_active=True, bot=False).exclude(entrances__tournament=tournament)
    found = offered.order_by("folded_full_name", "username").values_list(
        "id", "username", "full_name"
    )
    rows = [(id not in here, handle, name) for id, handle, name in found]
    return context | {
        "offered": sorted(rows, key=lambda row: row[0])[:MAX_OFFERED],  # The online come first.
        "apart": [(people[one - 1], people[other - 1]) for one, other in sheets.reading.apart],
    }


def _for_the_organiser(sheets: Sheets) -> dict[str, Any]:
    tournament, players = sheets.tournament, len(sheets.people)
    is_cramped = (tournament.rounds or 0) >= players - TOO_FEW_SPARE_PLAYERS
    return {
        "suits_a_round_robin": tournament.is_swiss
        and is_cramped
        and 2 < players <= MAX_PLAYERS[System.ROUND_ROBIN],
        "to_confirm": results.unrated(tournament.boards.all()).count(),
        "may_change_round": tournament.is_swiss
        and tournament.round
        and not rounds.has_begun(tournament),
        "is_last_round": tournament.round == tournament.rounds,
        "may_delete": not tournament.boards.begun().exists(),
    }
