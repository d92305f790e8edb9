"""Entering, withdrawing, sitting out a round, and keeping two players apart."""

from collections.abc import Collection
from contextlib import suppress

from django.db.models import Q, QuerySet

from chessdada.live.feed.changes import publish
from chessdada.players.groups import authority, visibility
from chessdada.players.models import Player
from chessdada.players.site_settings import club
from chessdada.refusal import BadMessage, Code, Refusal
from chessdada.web.viewer import Viewer
from chessdada.words import Number, gettext, or_list
from lobby.tournaments import leavers, play, systems
from lobby.tournaments.locking import changing
from lobby.tournaments.models import Absence, Bye, Entrant, KeptApart, NotNow, Status, Tournament
from lobby.tournaments.systems.base import System
from lobby.tournaments.topics import TOURNAMENT


def enter(id: str, players: Collection[Player], by: Viewer) -> None:
    """Enter players, or bring them back. Only an organiser enters anyone but themselves."""
    with changing(id) as tournament:
        tournament.check_not_finished()
        ids = [player.id for player in players]
        locked = leavers.lock(tournament, ids)
        for player in (locked[id] for id in ids if id in locked):
            _check_may_act_for(player, tournament, by)
            _check_may_play(player, tournament, by)
        for player in players:  # In this order, which settles equal ratings.
            _enter(player, tournament, by)
        if tournament.entrants.count() > (most := systems.of(tournament).max_players):
            raise NotNow(
                gettext("This tournament takes at most %(most)s players.", most=Number(most))
            )
        leavers.settle_boards(tournament, ids)
        tournament.dead_end = ""


def enter_those_of(id: str, earlier: Tournament, by: Viewer) -> None:
    """Enter the players who stayed in an earlier tournament, if they can play in this one."""
    tournament, able = Tournament.objects.get(id=id), []
    for player in still_in(earlier):
        with suppress(Refusal):
            _check_may_play(player, tournament, by)
            able.append(player)
    if able:
        enter(id, able, by)


def still_in(tournament: Tournament) -> QuerySet[Player]:
    """Return the entrants whom no organiser took out, and whose accounts are open."""
    stayed = tournament.entrants.exclude(absence=Absence.REMOVED).values("player")
    return Player.objects.filter(id__in=stayed, is_active=True).order_by("id")


def _check_may_play(player: Player, tournament: Tournament, by: Viewer) -> None:
    if player.bot:
        raise Refusal(Code.FORBIDDEN, gettext("A bot cannot enter a tournament."))
    if not player.is_active or player.shut_out:
        raise Refusal(
            Code.FORBIDDEN, gettext("The account of %(player)s is closed.", player=player)
        )
    if player.guest and "guests" not in play.of(tournament).settings:
        raise Refusal(
            Code.FORBIDDEN,
            gettext("Daily games need an account, and %(player)s is a guest.", player=player),
        )
    if player.guest:
        club.check_guests()
        if not (tournament.admits_guests or tournament.is_organised_by(by)):
            raise Refusal(
                Code.FORBIDDEN, gettext("This tournament is for members. Register to enter it.")
            )
    if player.id != by.player and tournament.group_id:
        is_looked_after = by.organises_site or authority.members(by).contains(player)
        if not (is_looked_after and visibility.viewer(player.id).sees_group(tournament.group_id)):
            raise Refusal(
                Code.FORBIDDEN,
                gettext(
                    "%(player)s is not in the group that this tournament is for.", player=player
                ),
            )


def _enter(player: Player, tournament: Tournament, by: Viewer) -> None:
    entrant = tournament.entrants.filter(player=player).first()
    if entrant is None:
        if not tournament.is_planned:
            systems.of(tournament).check("late_entries")
        tournament.entrants.create(player=player, rating=player.rating)
    elif entrant.absence == Absence.REMOVED and not tournament.is_organised_by(by):
        raise Refusal(
            Code.FORBIDDEN,
            gettext("An organiser has removed you, and only an organiser can let you back in."),
        )
    else:
        entrant.absence, entrant.absent_from = "", None
        entrant.save(update_fields=["absence", "absent_from"])


def withdraw(id: str, player: Player, by: Viewer, *, for_good: bool = False) -> None:
    """Stop pairing a player. They can come back, unless an organiser removes them `for_good`."""
    with changing(id) as tournament:
        tournament.check_not_finished()
        _check_may_act_for(player, tournament, by)
        leavers.lock(tournament, [player.id])
        theirs = tournament.entrants.filter(player=player)
        if for_good:
            tournament.check_organiser(by)
            theirs.update(absence=Absence.REMOVED)
        elif tournament.is_planned:
            theirs.exclude(absence=Absence.REMOVED).delete()
        else:
            theirs.exclude(absence=Absence.REMOVED).update(absence=Absence.WITHDRAWN)
        leavers.settle_boards(tournament, [player.id])
        tournament.dead_end = ""


def delete_entry(id: str, player: Player) -> None:
    """Take a player who has had no board out of a tournament, and out of its standings."""
    with changing(id) as tournament:
        tournament.check_not_finished()
        systems.of(tournament).check("late_entries")
        Player.objects.lock(player.id)
        if tournament.boards.of(player.id).exists():
            raise NotNow(gettext("That player has been paired, so they can only be taken out."))
        tournament.entrants.filter(player=player).delete()
        tournament.dead_end = ""


def withdraw_from_all(player: Player) -> None:
    """Take a locked player out of every tournament that has not finished. Their results stay."""
    theirs = Entrant.objects.filter(player=player).exclude(tournament__status=Status.FINISHED)
    publish(*map(TOURNAMENT, theirs.values_list("tournament", flat=True)))
    theirs.filter(tournament__status=Status.PLANNED).delete()
    theirs.update(absence=Absence.REMOVED)


def sit_out(
    id: str, round: int, player: Player, points: float | None, by: Viewer, *, duty: bool = False
) -> None:
    """Sit a player out of a round for some points, or with None take that back.

    An organiser can also give a bye for a past round that the player missed.
    """
    with changing(id) as tournament:
        tournament.check_not_finished()
        _check_may_act_for(player, tournament, by)
        entrant, is_organiser = _entrant(tournament, player), tournament.is_organised_by(by)
        (system := systems.of(tournament)).check("byes")
        if not 1 <= round <= system.last_round:
            raise Refusal(Code.NOT_FOUND, gettext("There is no round %(round)s.", round=round))
        _check_bye(system, points, duty=duty)
        if (points or duty) and not is_organiser:
            raise Refusal(Code.FORBIDDEN, gettext("Only an organiser gives points for a bye."))
        if (points or duty) and play.of(tournament).have_left([player.id]):
            raise NotNow(
                gettext("That player is out of the tournament, so a bye cannot give them points.")
            )
        has_a_board = tournament.boards.filter(round=round).of(player.id).exists()
        if has_a_board or (round <= tournament.round and not is_organiser):
            raise NotNow(gettext("Round %(round)s has been paired.", round=round))
        if points is None:
            entrant.byes.filter(round=round).delete()
        else:
            given = {"points": points, "club_duty": duty}
            Bye.objects.update_or_create(entrant=entrant, round=round, defaults=given)
        tournament.dead_end = ""


def _check_bye(system: System, points: float | None, *, duty: bool) -> None:
    if points is not None and points not in system.sitting_out_points:
        choices = or_list(f"{each:g}" for each in system.sitting_out_points)
        raise BadMessage(
            gettext(
                "The points for a bye in this tournament must be %(choices)s.", choices=choices
            ),
            "points",
        )
    if duty and not system.has_club_duty:
        raise BadMessage(gettext("This tournament has no club duty."), "club_duty")


def keep_apart(id: str, one: Player, other: Player, *, apart: bool = True) -> None:
    with changing(id) as tournament:
        systems.of(tournament).check("keeping_apart")
        if one == other:
            raise BadMessage(gettext("Choose two different players."))
        first, second = _entrant(tournament, one), _entrant(tournament, other)
        KeptApart.objects.filter(Q(one=first, other=second) | Q(one=second, other=first)).delete()
        if apart:
            KeptApart.objects.create(one=first, other=second)
        tournament.dead_end = ""


def _entrant(tournament: Tournament, player: Player) -> Entrant:
    if entrant := tournament.entrants.filter(player=player).first():
        return entrant
    raise Refusal(Code.NOT_FOUND, gettext("That player has not entered this tournament."))


def _check_may_act_for(player: Player, tournament: Tournament, by: Viewer) -> None:
    if player.id != by.player:
        tournament.check_organiser(by)
