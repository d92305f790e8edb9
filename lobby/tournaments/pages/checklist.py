"""The checklist of who is here, which pairs a round on real boards, and a group's way to it."""

from typing import NamedTuple

from django.contrib import messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from chessdada.live.process.serving import process_of
from chessdada.players.groups import authority, groups
from chessdada.players.groups.visibility import names_of, viewer_of
from chessdada.players.models import Club, ClubGroup, Player
from chessdada.players.schemas import UNSHOWN
from chessdada.refusal import BadMessage, Code, Refusal
from chessdada.web.languages import in_alphabetical_order
from chessdada.web.viewer import Viewer
from chessdada.words import gettext
from lobby.tournaments import (
    attendance,
    director,
    entries,
    rounds,
    running,
    schemas,
    systems,
    terms,
)
from lobby.tournaments.models import Absence, NotNow, Status, Tournament, players_of
from lobby.tournaments.play.board import OnBoards
from lobby.tournaments.systems.base import System

MAX_OFFERED = 1000
# Without ratings, a ladder's first order means nothing. With a top value this high, whoever wins
# the first round is ahead of whoever loses it, wherever they started.
TOP_VALUE_PER_MEMBER, LEAST_TOP_VALUE = 3, 50


class Line(NamedTuple):
    handle: str
    name: str
    is_ticked: bool
    note: str = ""


def ladder(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    """Go to the checklist of a group's ladder or the whole site's, which is made if need be."""
    authority.check_organiser(viewer := viewer_of(request))
    group = groups.find(slug, viewer) if slug else None
    if group is None:
        authority.check_site_organiser(viewer)
    elif not authority.organised(viewer).contains(group):
        raise Refusal(Code.FORBIDDEN, gettext("Only this group’s organisers can do that."))
    if request.method != "POST":
        return redirect("tournaments")
    return redirect("tournament-checklist", _ladder_of(group, viewer).id)


@transaction.atomic
def _ladder_of(group: ClubGroup | None, viewer: Viewer) -> Tournament:
    club = Club.lock()  # Two presses then make only one.
    kind = {"system": systems.LADDER.key, "play": OnBoards.key}
    going = Tournament.objects.filter(group=group, **kind).exclude(status=Status.FINISHED)
    newest = going.order_by("-created_at")
    if found := newest.filter(status=Status.RUNNING).first() or newest.first():
        return found
    members = min(_members(viewer, group.id if group else None).count(), systems.LADDER.max_players)
    asked: dict[str, object] = {
        "name": gettext("%(group)s ladder", group=group or club),
        "group": group and group.slug,
        "rated": True,
    }
    asked["top_value"] = max(LEAST_TOP_VALUE, TOP_VALUE_PER_MEMBER * members)
    return terms.create(terms.Terms.model_validate(asked | kind), viewer)


def _members(viewer: Viewer, group: int | None) -> QuerySet[Player]:
    found = authority.members(viewer).filter(is_active=True, bot=False, shut_out=False)
    return found.filter(memberships__group=group) if group else found


def page(request: HttpRequest, id: str) -> HttpResponse:
    """Ask who is here for the next round or, while boards are open, who has come late."""
    tournament = schemas.described().find(id, viewer := viewer_of(request))
    tournament.check_organiser(viewer)
    if not (system := systems.of(tournament)).takes_latecomers:
        raise NotNow(gettext("This tournament has no checklist of who is here."))
    if request.method == "POST":
        try:
            return _save(request, tournament)
        except Refusal as refusal:
            tournament = schemas.described().find(id, viewer)
            system = systems.of(tournament)
            if tournament.dead_end and refusal.code is Code.NO_PAIRING:  # That page explains it.
                return redirect(tournament)
            messages.error(request, refusal.message)
    open_boards = tournament.boards.open().count()
    if tournament.is_finished or not (
        open_boards or (system.has_checklist and system.has_rounds_left)
    ):
        return redirect(tournament)
    round = tournament.round if open_boards else tournament.round + 1
    expected, others = _lines(request, system, round, are_late=bool(open_boards))
    context = {"tournament": tournament, "round": round, "open_boards": open_boards}
    context |= {"expected": expected, "others": others}
    return render(request, "tournaments/checklist.html", context)


def _save(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    id, viewer, typed = tournament.id, viewer_of(request), request.POST.get("round", "")
    if not (typed.isdecimal() and len(typed) < 6):
        raise BadMessage(gettext("The form does not say which round it is for."))
    round, ticked = int(typed), attendance.named(request.POST.getlist("present"))
    if "late" in request.POST:
        if not ticked:
            raise BadMessage(gettext("Tick at least one player."))
        attendance.seat_latecomers(id, round, ticked, viewer)
        return redirect(tournament)
    if tournament.is_planned and len(ticked) > 1:
        entries.enter(id, ticked, viewer)
        running.start(id, director.moment_of(process_of(request)))
    elif tournament.is_planned:
        raise BadMessage(attendance.TOO_FEW)
    if attendance.mark(id, round, ticked, viewer):
        if "by_hand" in request.POST:
            return redirect("pair-by-hand", id)
        rounds.pair(id, round, viewer.player)
    elif players_of(tournament.boards.filter(round=round)) != {each.id for each in ticked}:
        messages.error(
            request,
            gettext(
                "Round %(round)s was already paired, so your ticks were not used.", round=round
            ),
        )
    return redirect(tournament)


def _lines(
    request: HttpRequest, system: System, round: int, *, are_late: bool
) -> tuple[list[Line], list[Line]]:
    """Return the lines of the entrants and the group's members, and those of other members."""
    tournament, names = system.tournament, names_of(request)
    seated = players_of(tournament.boards.filter(round=round))
    booked = {bye.player for bye in system.byes if bye.round == round}

    def line(player: Player, is_expected: bool, note: str = "") -> Line:
        is_ticked = is_expected and not are_late
        if request.POST:  # A refused form keeps its ticks.
            is_ticked = player.username in request.POST.getlist("present")
        return Line(player.username, names.of(player), is_ticked, note)

    expected: list[Line] = []
    others: list[Line] = []
    for entrant in system.way.able_to_play(system.entrants):
        number = system.numbers[entrant.player_id]
        note = (
            gettext("sits out") if number in booked else gettext("out") if entrant.absence else ""
        )
        note = gettext("club duty") if (round, number) in system.duties else note
        came_last_time = entrant.absent_from not in (round - 1, round)
        if entrant.player_id not in seated:
            listed = others if entrant.absence == Absence.REMOVED else expected
            listed.append(line(entrant.player, came_last_time and not note, note))
    members = _members(viewer_of(request), tournament.group_id)
    members = members.exclude(entrances__tournament=tournament).defer(*UNSHOWN)
    for player in members.order_by("-id")[:MAX_OFFERED]:
        if tournament.group_id:  # A new ladder expects its whole group.
            expected.append(line(player, not system.entrants))
        else:
            others.append(line(player, is_expected=False))
    for lines in (expected, others):
        lines.sort(key=lambda each: in_alphabetical_order(each.name))
    return expected, others
