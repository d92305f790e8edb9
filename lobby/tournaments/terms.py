"""A tournament's terms, as an organiser gives them, and making or changing one from those."""

import secrets
from collections.abc import Callable
from datetime import datetime, timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone
from ninja import Field, Schema

from chessdada.live.feed.changes import publish
from chessdada.players.groups import groups
from chessdada.players.names import full_names
from chessdada.refusal import BadMessage, Code, Refusal
from chessdada.web.days import EARLIEST
from chessdada.web.viewer import Viewer
from chessdada.words import gettext
from games.rules.terms import MAX_DAYS, USUAL_DAYS, Color
from lobby.models import Room
from lobby.tables.finding import find_room
from lobby.tournaments import play, systems
from lobby.tournaments.locking import changing
from lobby.tournaments.models import NotNow, Tournament
from lobby.tournaments.play import WayKey
from lobby.tournaments.rules import fractions, tiebreaks
from lobby.tournaments.rules.crosstable import BYE_RESULTS
from lobby.tournaments.systems import SystemKey
from lobby.tournaments.topics import LISTED

MAX_NAME, MAX_MINUTES, MAX_TIEBREAKS = 80, 720, 6
MAX_ROUNDS = max(system.max_rounds for system in systems.SYSTEMS.values())
MAX_TOP_VALUE, MAX_REMATCH_AFTER = 10_000, 100
SHARES = ("absence_share", "bye_share", "duty_share")
_SHARE = "For Keizer: a part of a player's own value, such as 0.5 or `1/3`."
MAX_BREAK_SECONDS, MIN_WAIT_SECONDS, MAX_WAIT_SECONDS = 24 * 60 * 60, 1, 60 * 60
MAX_DAYS_BETWEEN_ROUNDS = 90
LATEST_YEAR = 2999


class Terms(Schema):
    name: str
    system: SystemKey
    play: WayKey
    rated: bool
    rounds: int | None = Field(
        None,
        ge=1,
        le=MAX_ROUNDS,
        description="A Swiss has up to 30, and 5 by default. Keizer has no end by default.",
    )
    double: bool = False
    minutes: int | None = Field(
        None, ge=1, le=MAX_MINUTES, description="For an arena; 60 by default."
    )
    initial: int = 300
    increment: int = 3
    days: int | None = Field(None, ge=1, le=MAX_DAYS, description="For daily play; 3 by default.")
    room: str | None = None
    group: str | None = None
    guests: bool = Field(True, description="Whether guests may enter.")
    starts_at: datetime | None = None
    first_color: Color | None = None
    tiebreaks: list[str] | None = Field(None, max_length=MAX_TIEBREAKS)
    break_seconds: int = Field(30, ge=0, le=MAX_BREAK_SECONDS)
    wait_seconds: int = Field(60, ge=MIN_WAIT_SECONDS, le=MAX_WAIT_SECONDS)
    days_between_rounds: int | None = Field(
        None,
        ge=1,
        le=MAX_DAYS_BETWEEN_ROUNDS,
        description="For live play: each round starts at the same time of day as the first.",
    )
    bye_points: float = Field(1, description="For the odd player of a Swiss: 1, 0.5 or 0.")
    top_value: int | None = Field(
        None, ge=1, le=MAX_TOP_VALUE, description="For Keizer: the value of first place."
    )
    absence_share: float | str | None = Field(None, description=_SHARE)
    bye_share: float | str | None = Field(None, description=_SHARE)
    duty_share: float | str | None = Field(None, description=_SHARE)
    absence_limit: int | None = Field(
        None, ge=0, le=MAX_ROUNDS, description="For Keizer: how many absences earn anything."
    )
    rematch_after: int | None = Field(
        None, ge=0, le=MAX_REMATCH_AFTER, description="For Keizer; 4 rounds by default."
    )


def create(terms: Terms, viewer: Viewer, id: str | None = None) -> Tournament:
    """Make a tournament. A form gives an `id`, so that sending it twice makes only one."""
    tournament = Tournament(id=id) if id else Tournament()
    _apply(terms, tournament, viewer)
    try:
        with transaction.atomic():
            tournament.save(force_insert=True)
            publish(LISTED(tournament.group_id or ""))
    except IntegrityError:
        return Tournament.objects.find(tournament.id, viewer)
    return tournament


def change(id: str, new_terms: Callable[[], Terms], viewer: Viewer) -> None:
    """Change a planned tournament. `new_terms` is called under its lock, and so can read it."""
    with changing(id) as tournament:
        if not tournament.is_planned:
            raise NotNow(gettext("The tournament has started, so its terms stay as they are."))
        group = tournament.group_id
        _apply(new_terms(), tournament, viewer)
        if tournament.group_id != group and tournament.entrants.exists():
            raise BadMessage(
                gettext("Players have entered, so you cannot change whom the tournament is for."),
                "group",
            )
        _fit_entries(tournament)


def switch_system(id: str) -> None:
    """Change a planned tournament to the alternative that its system offers."""
    with changing(id) as tournament:
        other = systems.of(tournament).alternative
        if not (tournament.is_planned and other):
            raise NotNow(gettext("Only a Swiss that has not started can become a round robin."))
        tournament.system, tournament.rounds, tournament.bye_points = other.key, None, 1
        tournament.first_color = secrets.choice(other.first_colors)
        tournament.tiebreaks = list(other.usual_tiebreaks)
        _fit_entries(tournament)


def rename(id: str, name: str) -> None:
    """Change a tournament's name at any time. The games that it already has keep the old one."""
    with changing(id) as tournament:
        tournament.name = _checked_name(name)


def limit_absences(id: str, limit: int | None) -> None:
    """Set how many of each player's absences earn anything, also after a ladder has started."""
    with changing(id) as tournament:
        tournament.check_not_finished()
        if "ladder" not in systems.of(tournament).settings:
            raise NotNow(gettext("Absences earn nothing in this tournament."))
        tournament.absence_limit = limit


def checked_moment(moment: datetime | None, field: str) -> datetime | None:
    """Return a moment with its time zone, which is the site's if it names none."""
    if moment and not EARLIEST.year < moment.year <= LATEST_YEAR:
        raise BadMessage(gettext("The year %(year)s is out of range.", year=moment.year), field)
    return timezone.make_aware(moment) if moment and timezone.is_naive(moment) else moment


def check_not_past(moment: datetime | None, field: str) -> None:
    if moment and moment < timezone.now() - timedelta(minutes=1):
        raise BadMessage(gettext("That time has passed. Check the date and the year."), field)


def _checked_name(text: str) -> str:
    name = full_names.checked(text, "name")
    if not 0 < len(name) <= MAX_NAME:
        raise BadMessage(
            gettext("A tournament’s name has 1 to %(max_name)s characters.", max_name=MAX_NAME),
            "name",
        )
    return name


def _apply(terms: Terms, tournament: Tournament, viewer: Viewer) -> None:
    name = _checked_name(terms.name)
    system, way = systems.SYSTEMS[terms.system], play.WAYS[terms.play]
    if system.only_way and system.only_way is not way:
        raise BadMessage(
            gettext(
                "That system has only one way of playing: %(name)s.", name=system.only_way.name
            ),
            "play",
        )
    settings = system.settings + way.settings
    tournament.days = (terms.days or USUAL_DAYS) if "days" in settings else None
    tournament.initial, tournament.increment = terms.initial, terms.increment
    control = tournament.time_control  # This refuses a clock that no game can have.
    tournament.initial, tournament.increment = control.initial, control.increment
    tournament.room, tournament.group_id = _room_and_group(terms, viewer)
    if not tournament.is_organised_by(viewer):
        raise Refusal(
            Code.FORBIDDEN, gettext("You can run a tournament only for a group of yours."), "group"
        )
    for field in ("system", "play", "rated", "break_seconds", "wait_seconds"):
        setattr(tournament, field, getattr(terms, field))
    tournament.name, tournament.admits_guests = name, terms.guests and "guests" in settings
    has_rounds = "rounds" in settings or "open_rounds" in settings
    tournament.rounds = (terms.rounds or system.usual_rounds) if has_rounds else None
    if (tournament.rounds or 0) > system.max_rounds:
        raise BadMessage(
            gettext("That system has at most %(max_rounds)s rounds.", max_rounds=system.max_rounds),
            "rounds",
        )
    _apply_ladder(terms if "ladder" in settings else None, tournament)
    tournament.minutes = (terms.minutes or 60) if "minutes" in settings else None
    tournament.double = terms.double and "double" in settings
    tournament.starts_at = checked_moment(terms.starts_at, "starts_at")
    recurs = "waits" in settings and "play" in settings
    tournament.days_between_rounds = terms.days_between_rounds if recurs else None
    tournament.round_times = tournament.round_times if recurs else {}
    tournament.bye_points = terms.bye_points if "bye_points" in settings else 1
    if tournament.bye_points not in BYE_RESULTS:
        raise BadMessage(gettext("The odd player’s bye is worth 1, 0.5 or 0."), "bye_points")
    tournament.first_color = terms.first_color or secrets.choice(system.first_colors)
    chosen = terms.tiebreaks if "tiebreaks" in settings else None
    tournament.tiebreaks = list(system.usual_tiebreaks) if chosen is None else _tiebreaks(chosen)
    if refused := [code for code in tournament.tiebreaks if code in system.refused_tiebreaks]:
        name = str(tiebreaks.TIEBREAKS[refused[0]].name)
        message = gettext(
            "“%(name)s” cannot break ties in that system. Choose another tie-break.", name=name
        )
        raise BadMessage(message, "tiebreaks")


def _apply_ladder(terms: Terms | None, tournament: Tournament) -> None:
    """Set the terms that only a ladder has. Any that are not given get their defaults."""
    for field in ("top_value", "absence_limit", "rematch_after", *SHARES):
        if (given := getattr(terms, field, None)) is None:
            given = getattr(Tournament(), field)
        elif field in SHARES:
            if (share := fractions.share(given)) is None:
                raise BadMessage(gettext("Give a share from 0 to 1, such as 1/3 or 0.5."), field)
            given = str(share)
        setattr(tournament, field, given)


def _room_and_group(terms: Terms, viewer: Viewer) -> tuple[str, int | None]:
    """Return the room's slug and the group's id. A group's room makes it that group's."""
    group = groups.find(terms.group, viewer).id if terms.group else None
    if terms.room:
        room = find_room(terms.room, viewer)
        if group and room.group_id not in (None, group):
            raise BadMessage(gettext("That room is limited to another group."), "room")
        if terms.rated and not room.rated:
            raise BadMessage(gettext("Games in that room are never rated."), "room")
        return room.slug, group or room.group_id
    return usual_room(terms.rated, group), group


def usual_room(rated: bool, group: int | None) -> str:
    """Return the first room that is rated or unrated as asked. A group's own comes first."""
    usable = [room for room in Room.objects.all() if room.group_id in (None, group)]
    return min(usable, key=lambda room: (room.rated != rated, room.group_id is None)).slug


def _tiebreaks(chosen: list[str]) -> list[str]:
    codes = list(dict.fromkeys(code.upper().replace("/", "-") for code in chosen))
    if unknown := [code for code in codes if code not in tiebreaks.TIEBREAKS]:
        known = ", ".join(tiebreaks.TIEBREAKS)
        raise BadMessage(
            gettext(
                "There is no tie-break “%(unknown)s”. Choose from %(known)s.",
                unknown=unknown[0][:20],
                known=known,
            ),
            "tiebreaks",
        )
    return codes


def _fit_entries(tournament: Tournament) -> None:
    """Refuse new terms that too many have entered for, and drop the byes that they rule out."""
    if tournament.entrants.count() > (most := systems.of(tournament).max_players):
        raise BadMessage(
            gettext(
                "That system takes at most %(most)s players, and more have entered.", most=most
            ),
            "system",
        )
    systems.of(tournament).drop_byes_without_a_round()
