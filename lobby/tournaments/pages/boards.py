"""The organiser's pages for pairing boards by hand, and for changing one board."""

from itertools import zip_longest
from typing import cast

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from chessdada.players import accounts
from chessdada.players.groups.visibility import names_of, viewer_of
from chessdada.players.models import Player
from chessdada.refusal import BadMessage, Refusal
from chessdada.words import gettext
from lobby.tournaments import already_recorded, results, rounds, running, systems
from lobby.tournaments.models import Board, NotNow, Tournament
from lobby.tournaments.pages.sheets import Sheets
from ratings.recorded import Change, net_changes


def pair_by_hand(request: HttpRequest, id: str) -> HttpResponse:
    tournament = Tournament.objects.find(id, viewer := viewer_of(request))
    tournament.check_organiser(viewer)
    number, posted = tournament.round + 1, request.POST
    if posted and posted.get("round") != str(number):  # It has been sent before.
        return redirect(tournament)
    (system := systems.of(tournament)).check("changing_rounds")
    if (asked := rounds.question(id, number)) is None:
        raise NotNow(gettext("Only the next round can be paired by hand."))
    people = [
        each for each in Sheets(system, names_of(request)).ranked if each.number in asked[1].present
    ]
    handles = [person.handle for person in people]
    boards = list(zip_longest(handles[::2], handles[1::2], fillvalue=""))
    if posted:
        chosen = zip_longest(posted.getlist("white"), posted.getlist("black"), fillvalue="")
        boards = list(chosen)[: len(boards)]
        try:
            rounds.pair_by_hand(id, number, boards, viewer.player)
            return redirect(tournament)
        except BadMessage as refusal:
            messages.error(request, refusal.message)
    context = {"tournament": tournament, "round": number, "people": people, "boards": boards}
    return render(request, "tournaments/by_hand.html", context)


def one_board(request: HttpRequest, id: str, round: int, number: int) -> HttpResponse:
    tournament = Tournament.objects.find(id, viewer := viewer_of(request))
    tournament.check_organiser(viewer)
    system, board = systems.of(tournament), results.find_board(tournament, round, number)
    back = f"{tournament.get_absolute_url()}?view=pairings"
    if board.round != tournament.round or system.rounds_overlap:
        back += f"&round={board.round}"
    # A tap on the pairings is sent here if its game may have been recorded already.
    typed = "" if request.POST or board.game_id else request.GET.get("result", "")
    if request.method == "POST":
        try:
            _change(request, board)
            return redirect(back)
        except already_recorded.MayBeRecorded as question:
            typed = question.result
        except Refusal as refusal:
            messages.error(request, refusal.message)
            if isinstance(refusal, results.BoardChanged):  # What they chose no longer applies.
                return redirect(board)
    choices = {each: words for each, words in results.WORDS.items() if each in system.results}
    if board.result and not system.has_closed(board.round):
        choices["none"] = gettext("There is no result yet")
    sheets = Sheets(system, names_of(request))
    (row,) = sheets.rows(tournament.boards.filter(id=board.id))
    context = {"tournament": tournament, "row": row, "back": back}
    context["choices"] = [
        (each, words, _rating_changes(board, each)) for each, words in choices.items()
    ]
    context["system"] = system
    if typed != board.result:
        recorded = already_recorded.candidates(board, typed, cast(Player, request.user))
        context |= {"typed": typed, "recorded": recorded, "another": already_recorded.ANOTHER}
    if row.black is None and board.round == tournament.round and tournament.is_running:
        idle = sheets.sitting_out(
            board.round, sheets.rows(tournament.boards.filter(round=board.round))
        )
        context["latecomers"] = [person for person, _ in idle if not person.entrant.absence]
    return render(request, "tournaments/board.html", context)


def _rating_changes(board: Board, result: str) -> list[Change]:
    """Return what correcting a rated board to a result would do to its players' ratings."""
    if not board.is_rated or result == board.result:
        return []
    return net_changes(results.preview_correction(board, result))


def _change(request: HttpRequest, board: Board) -> None:
    assert isinstance(request.user, Player)
    place, posted = (board.tournament_id, board.round, board.number), request.POST
    shown = results.Shown.posted(posted)
    if "aside" in posted:
        running.set_aside(*place, posted["aside"] == "yes", shown)
    elif "opponent" in posted:
        rounds.give_the_bye_a_game(*place, accounts.find(posted["opponent"]), shown)
    elif (result := posted.get("result", "")) in (*results.WORDS, "none"):
        result = "" if result == "none" else result
        reason, answer = posted.get("reason", ""), posted.get("recorded_game")
        results.type_result(*place, result, request.user, reason, shown, answer)
        if board.is_rated and result != board.result:
            messages.success(request, gettext("The result is corrected."))
    else:
        raise BadMessage(gettext("Choose a result."))
