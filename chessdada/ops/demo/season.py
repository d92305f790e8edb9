"""Plays the demo club's months, a day at a time, up to a few minutes ago."""

from collections import Counter
from datetime import timedelta
from random import Random

from django.db import transaction
from django.utils import timezone
from tqdm import tqdm

from chessdada.ops.demo import arena, club_nights, daily, friendlies, tournaments
from chessdada.ops.demo.club import BLITZ, Club
from chessdada.ops.demo.incidents import INCIDENTS
from chessdada.ops.demo.members import MEMBERS
from chessdada.players.models import Audience, ClubGroup, RealNames
from chessdada.players.models import Club as Settings
from chessdada.web.days import site_date, start_of
from lobby.models import Room

SETTINGS = {
    "name": "Menagerie Chess Club",
    "audience": Audience.PUBLIC,
    "notice": "Club night is every week at seven. Bring a friend, and a clock if you have one.",
    "real_names": RealNames.EVERYONE,
}
SEED = 1
DAYS = 120
GAMES = 330
MAX_GAMES = 1000  # Games are played one at a time, and more would not fit in the afternoons.
OPENING_TIME = timedelta(hours=15)
ATTENDANCE = (3, 1, 4, 1, 2, 5, 1)  # how well each day of a week is attended
GAMES_TODAY = 2
MAX_BLITZ_DURATION = timedelta(minutes=8)  # with the wait for it to start


@transaction.atomic
def play(games: int = GAMES) -> None:
    """Fill an empty site with `games` ordinary games, and with its incidents and events."""
    now, rng = timezone.now(), Random(SEED)
    today, days = site_date(now), range(DAYS, 0, -1)
    club = Club(start_of(today - timedelta(DAYS)), rng)
    games_on = Counter(rng.choices(days, [ATTENDANCE[ago % 7] for ago in days], k=games))
    for ago in tqdm(days, unit="day", disable=None, leave=False):  # Only a terminal gets the bar.
        club.past.skip_to(start_of(today - timedelta(ago)) + OPENING_TIME)
        for member in MEMBERS:
            if ago == round(DAYS * (1 - member.joins)):
                club.admit(member)
        for _ in range(games_on[ago]):
            club.play_any()
        if ago in INCIDENTS:
            INCIDENTS[ago](club)
        if ago % 7 == club_nights.DAYS_SINCE_THE_LAST:
            club_nights.hold(club, round=(DAYS - ago) // 7 + 1)
        if ago in friendlies.BOT_OPPONENTS:
            friendlies.play_the_bot(club, friendlies.BOT_OPPONENTS[ago])
        if ago == arena.DAYS_AGO:
            arena.hold(club)
    friendlies.stage(club)
    club.past.skip_to(now - GAMES_TODAY * MAX_BLITZ_DURATION)
    daily.play_to_the_end(club)
    for _ in range(GAMES_TODAY):
        club.play_any(BLITZ)
    tournaments.hold(club)
    club.past.hand_over()
    Settings.objects.update_or_create(id=1, defaults=SETTINGS)
    juniors = ClubGroup.objects.get(slug="juniors")
    juniors.organisers.add(club.players["OutpostOwl"])
    Room.objects.create(slug="juniors", name="Juniors", group=juniors)
