"""Sorts the kinds of notification into the categories for which a player chooses push or email."""

from dataclasses import dataclass

from chessdada.words import Text, gettext_lazy

MINUTE, HOUR, DAY = 60, 60 * 60, 24 * 60 * 60


@dataclass(frozen=True)
class Category:
    key: str
    label: Text
    kinds: tuple[str, ...]
    push_seconds: int  # how long a push is worth delivering
    # The player is waiting for it, so it is pushed in their quiet hours too.
    is_awaited: bool = False
    # A player who is looking at the site gets the push when they leave, unless they have acted.
    waits_for_absence: bool = False
    push_text: Text = ""  # in place of a text that may hold an organiser's own words
    gathers_seconds: int = 0  # The push waits this long, so that many in a row make one.
    has_email: bool = True
    # With a subject, any of these can be emailed, but only to a player who asks. Without one,
    # an event with a subject of its own is emailed unless the player says not.
    email_subject: Text = ""
    is_for_moderators: bool = False  # Only admins and organisers are offered it.

    @property
    def is_urgent(self) -> bool:
        return self.push_seconds <= HOUR


CATEGORIES = (
    Category(
        "opponent",
        gettext_lazy("An opponent is ready for the game that you are waiting for"),
        ("opponent_ready",),
        2 * MINUTE,
        is_awaited=True,
        has_email=False,
    ),
    Category(
        "wanted",
        gettext_lazy("Someone wants a game at a speed that you chose"),
        ("game_wanted",),
        5 * MINUTE,
        email_subject=gettext_lazy("Someone wants a game"),
    ),
    Category(
        "invitation",
        gettext_lazy("You are invited to a game"),
        ("invitation",),
        10 * MINUTE,
        has_email=False,
    ),
    Category(
        "daily_turn",
        gettext_lazy("It is your move in a daily game"),
        ("daily_turn",),
        3 * DAY,
        waits_for_absence=True,
    ),
    Category(
        "daily",
        gettext_lazy("A daily game is offered or ends, or a draw is offered"),
        ("daily_offer", "daily_declined", "daily_draw", "daily_ended"),
        3 * DAY,
    ),
    Category(
        "tournament",
        gettext_lazy("You are paired in a tournament, or it finishes"),
        ("pairing", "tournament", "tournament_ended"),
        HOUR,
        email_subject=gettext_lazy("News of your tournament"),
    ),
    Category(
        "rating",
        gettext_lazy("A result of yours is recorded or corrected"),
        ("result", "correction"),
        DAY,
        push_text=gettext_lazy("A result of yours has been recorded or corrected."),
        gathers_seconds=MINUTE,
        email_subject=gettext_lazy("A result of yours has been recorded or corrected"),
    ),
    Category(
        "report",
        gettext_lazy("A player sends a report"),
        ("report",),
        3 * DAY,
        gathers_seconds=MINUTE,
        is_for_moderators=True,
    ),
)
# A kind that is not listed here is shown only on the site.
CATEGORY_OF = {kind: category for category in CATEGORIES for kind in category.kinds}
