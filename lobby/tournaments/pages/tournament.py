"""A tournament's page, and its view for a projector. A script fetches either again on a change."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from chessdada.live.process.serving import process_of
from chessdada.players.groups import authority
from chessdada.players.groups.visibility import club_of, names_of, namesakes_of, viewer_of
from chessdada.players.models import Player, RealNames
from chessdada.players.names.shown_names import ShownNames
from chessdada.players.schemas import UNSHOWN
from chessdada.web.addresses import absolute
from chessdada.web.viewer import Viewer
from chessdada.words import gettext
from lobby.daily.models import Turn
from lobby.presence import online
from lobby.tournaments import schemas, systems
from lobby.tournaments.models import Boards, Round, Tournament
from lobby.tournaments.pages.sheets import Sheets
from lobby.tournaments.play import timetable
from lobby.tournaments.play.base import free

PLAYERS_PER_PAGE, BOARDS_ON_THE_WALL, MAX_OFFERED, MAX_OWN_BOARDS = 300, 24, 500, 4
MAX_ROUNDS_LINKED = 30
LONGEST_COUNTDOWN_MS = 60 * 60 * 1000


def page(request: HttpRequest, id: str) -> HttpResponse:
    viewer = viewer_of(request)
    tournament = schemas.described().find(id, viewer)
    sheets, now = Sheets(systems.of(tournament), names_of(request)), process_of(request).clock.now()
    views = {} if tournament.is_planned else sheets.system.tabs()
    if tournament.is_running and sheets.system.way.is_online:
        views["wall"] = gettext("Watch")
    views["players"] = gettext("Players")
    view = asked if (asked := request.GET.get("view", "")) in views else next(iter(views))
    is_organiser = tournament.is_organised_by(viewer)
    context = _common(sheets, now) | _own_part(sheets, viewer.player, now)
    context |= {"views": views, "view": view, "is_organiser": is_organiser}
    context["coming_starts"] = timetable.coming_starts(tournament)
    if view == "pairings":
        context |= _pairings(sheets, request.GET.get("round", ""), sheets.system.listed)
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
        context["to_confirm"] = tournament.boards.unrated().count()
        context["round_times"] = timetable.own_times(tournament)
        context["may_delete"] = not tournament.boards.begun().exists()
    return render(request, "tournaments/tournament.html", context)


def beside_game(request: HttpRequest, id: str) -> HttpResponse:
    """Render the part of a game's page that says how its player stands in the tournament."""
    viewer = viewer_of(request)
    tournament = schemas.described().find(id, viewer)
    sheets, now = Sheets(systems.of(tournament), names_of(request)), process_of(request).clock.now()
    context = _common(sheets, now) | _own_part(sheets, viewer.player, now)
    playing = [side.board.game_id for side, _ in context.get("own_games", ())]
    context["is_playing"] = request.GET.get("game", "") in playing
    context["entrant"] = context["me"].entrant if "me" in context else None
    return render(request, "tournaments/beside_game.html", context)


def projector(request: HttpRequest, id: str) -> HttpResponse:
    tournament = schemas.described().find(id, viewer_of(request))
    names = ShownNames(_audience(request, tournament), namesakes_of(request))
    sheets, now = Sheets(systems.of(tournament), names), process_of(request).clock.now()
    round = request.GET.get("round") or str(_round_being_played(tournament))
    context = _common(sheets, now) | _pairings(sheets, round, sheets.system.current)
    if "round" in context:
        context["round_now"] = context["round"].number
    context["link"] = absolute(request, tournament.get_absolute_url())
    return render(request, "tournaments/projector.html", context)


def _round_being_played(tournament: Tournament) -> int:
    """Return the latest round that has begun, or the next one if it is over."""
    begun = tournament.boards.begun().values_list("round", flat=True).last() or 1
    still_open = tournament.boards.open().filter(round__gte=begun).values_list("round", flat=True)
    return still_open.first() or tournament.round


def _audience(request: HttpRequest, tournament: Tournament) -> Viewer:
    """Return a viewer who sees full names only if all the tournament's players may see them."""
    club = club_of(request)
    takes_guests = club.admits_guests and tournament.admits_guests and not tournament.group_id
    has_guests = takes_guests or tournament.entrants.filter(player__guest=True).exists()
    enough = [RealNames.EVERYONE] if has_guests else [RealNames.EVERYONE, RealNames.MEMBERS]
    return Viewer(sight=viewer_of(request).sight) if club.real_names in enough else Viewer()


def _common(sheets: Sheets, now: int) -> dict[str, Any]:
    tournament = sheets.tournament
    open_boards = list(tournament.boards.open().values_list("round", "game", "set_aside"))
    return {
        "tournament": tournament,
        "system": sheets.system,
        "sheets": sheets,
        "now": now,
        "round_now": min((round for round, _, _ in open_boards), default=tournament.round),
        "next_round": tournament.round + 1,
        "later_start": _later_start(tournament, now),
        "open_boards": len(open_boards),
        "in_progress": sum(game is not None for _, game, _ in open_boards),
        "set_aside": sum(game is None and aside for _, game, aside in open_boards),
        "takes_entries": tournament.is_planned
        or (tournament.is_running and "late_entries" not in sheets.system.refuses),
        "is_last_round": tournament.round == tournament.rounds,
    }


def _later_start(tournament: Tournament, now: int) -> datetime | None:
    """Return when the next round is due, if that is too far off for a countdown."""
    due_at = tournament.due_at or (
        tournament.has_timed_round and timetable.next_start(tournament, now)
    )
    return timetable.as_datetime(due_at) if due_at and due_at > now + LONGEST_COUNTDOWN_MS else None


def _own_part(sheets: Sheets, player: int | None, now: int) -> dict[str, Any]:
    """Work out what a player does next."""
    tournament, me = sheets.tournament, sheets.people.get(player or 0)
    if me is None:
        return {}
    theirs = tournament.boards.of(player)
    sides = (side for side in sheets.sides(theirs.open()) if side.player is me)
    games = [(side, side.board.ready_side(now)) for side in sides]
    # A game in progress comes first, and then those for which either player is ready.
    games.sort(key=lambda game: not (game[0].board.game_id or game[1]))
    byes = {bye.round: bye.points for bye in sheets.system.byes if bye.player == me.number}
    return {
        "me": me,
        "own_games": games if sheets.system.way.is_online else games[:MAX_OWN_BOARDS],
        "to_move_in": Turn.objects.filter(mover=player).values_list("game", flat=True),
        "latest_board": theirs.filter(round=tournament.round).first(),
        "sits_out": tournament.round + 1 in byes,
        "bye_points": byes.get(tournament.round + 1),
    }


def _pairings(sheets: Sheets, asked: str, choose: Callable[[Boards], Boards]) -> dict[str, Any]:
    tournament = sheets.tournament
    paired = {str(each.number): each for each in tournament.paired.order_by("number")}
    first_open = tournament.boards.open().values_list("round", flat=True).first()
    if not (round := paired.get(asked) or paired.get(str(first_open or tournament.round))):
        return {}
    rows = sheets.rows(choose(tournament.boards.filter(round=round.number)))
    awaited = [id for row in rows if row.board.waits_until for id in row.board.players]
    return {
        "paired": _rounds_linked(list(paired.values()), round.number),
        "round": round,
        "rows": rows,
        "sitting_out": sheets.sitting_out(round.number, rows),
        "free": free(awaited) if awaited else (),
        "takes_taps": not sheets.system.has_closed(round.number),
    }


def _rounds_linked(paired: list[Round], shown: int) -> list[Round | None]:
    """Choose the rounds to link to. A long season has None in place of those that are far away."""
    if len(paired) <= MAX_ROUNDS_LINKED:
        return [*paired]
    numbers = Paginator(paired, 1).get_elided_page_range(shown, on_each_side=2, on_ends=1)
    return [paired[number - 1] if isinstance(number, int) else None for number in numbers]


def _standings(request: HttpRequest, sheets: Sheets) -> dict[str, Any]:
    shown = Paginator(sheets.ranked, PLAYERS_PER_PAGE).get_page(request.GET.get("page"))
    context: dict[str, Any] = {"page": shown}
    code, name = request.GET.get("tiebreak", ""), request.GET.get("of")
    person = next((each for each in shown if each.handle == name), None)
    if person and code in sheets.tiebreaks:
        value, steps = person.standing.tiebreaks[code], sheets.working(person, code)
        context["working"] = (person, sheets.tiebreaks[code], value, steps)
    elif person and (parts := sheets.system.score_parts(person.number)):
        people = {each.number: each for each in sheets.by_number}
        context["scored"] = person
        context["score_parts"] = [(part, people.get(part.opponent or 0)) for part in parts]
    return context


def _players(sheets: Sheets, viewer: Viewer, now: int) -> dict[str, Any]:
    tournament, people = sheets.tournament, sheets.by_number
    here = set(online.players(now).values_list("id", flat=True))
    byes = [
        (people[bye.player - 1], bye, (bye.round, bye.player) in sheets.system.duties)
        for bye in sheets.system.byes
    ]
    context = {"people": [(each, each.entrant.player_id in here) for each in people], "byes": byes}
    if not tournament.is_organised_by(viewer):
        return context
    offered = authority.members(viewer)
    if tournament.group_id:
        offered = offered.filter(memberships__group=tournament.group_id)
    else:
        offered = Player.objects.filter(id__in=offered) | Player.objects.filter(id__in=here)
    offered = offered.filter(is_active=True, bot=False).exclude(entrances__tournament=tournament)
    found = offered.order_by("folded_full_name", "username").defer(*UNSHOWN)
    online_first = sorted(found, key=lambda player: player.id not in here)[:MAX_OFFERED]
    seated = tournament.boards.values_list("white", "black")
    return context | {
        "have_boards": {player for both in seated for player in both},
        "offered": [(player, player.id in here) for player in online_first],
        "apart": [(people[one - 1], people[other - 1]) for one, other in sheets.system.apart],
    }
