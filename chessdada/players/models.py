"""Players, their tokens and their groups, and the club's settings."""

import re
from collections.abc import Collection, Iterator
from datetime import date, timedelta
from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.hashers import check_password
from django.contrib.auth.models import PermissionsMixin
from django.core.validators import RegexValidator
from django.db import models, transaction
from django.db.models.functions import Lower, Now
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone

from chessdada.db import sql
from chessdada.live.feed.changes import publish, publish_unstored, retract
from chessdada.players import bands
from chessdada.players.names import full_names
from chessdada.players.sign_in import hashers
from chessdada.players.topics import ACCESS, NAMES, PLAYER, RENAME, SETTINGS, SIGN_INS
from chessdada.refusal import BadMessage
from chessdada.web import languages
from chessdada.web.addresses import path_to
from chessdada.web.days import site_date
from chessdada.web.scopes import Scope
from chessdada.words import gettext, gettext_lazy

NAME = r"\A[A-Za-z0-9_-]{3,20}\Z"
NAME_RULE = gettext_lazy("A name is 3 to 20 letters (a to z), digits, _ or -.")
ERASED_PREFIX = "Erased-"  # An erased account's name is this and its id.
ORGANISE = "organise"  # the permission to organise the whole site
SEEN_PRECISION = timedelta(hours=1)
# A player's last visit, or null. `seen_at` starts as the time of joining, also for an account that
# an organiser made.
VISITED_AT = models.Case(
    models.When(last_login__isnull=False, then="seen_at"),
    models.When(seen_at__gte=models.F("joined_at") + SEEN_PRECISION, then="seen_at"),
)
SLIP_DAYS = 90
INSTALLED_ICON_SIZES = (192, 512)
# Saving one of these fields of a player saves the others too, or publishes the topic.
SAVED_WITH = {
    "full_name": ("folded_full_name", "named_by_organiser"),
    "password": ("has_slip_password", "slip_expires_on"),
}
# Saving a whole player leaves these out, because other code writes them.
WRITTEN_APART = (
    "revoked_at",
    "bot",
    "language",
    "browser_language",
    "played_on",
    "preferences",
    "self_registered",
    "shut_out",
    "suspended_until",
    "suspension_message",
)
TOPICS = {"full_name": PLAYER, "is_staff": ACCESS, "is_superuser": ACCESS}


def last_day_of_a_new_slip() -> date:
    return site_date() + timedelta(days=SLIP_DAYS)


class Players(BaseUserManager["Player"]):
    def named(self, name: str) -> models.QuerySet["Player"]:
        """Return whoever has this name, in any letter case."""
        return self.named_any([name])

    def named_any(self, names: Collection[str]) -> models.QuerySet["Player"]:
        possible = [name.lower() for name in names if re.match(NAME, name)]
        return self.alias(folded=Lower("username")).filter(folded__in=possible)

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.named(username or "").get()

    def lock(self, *ids: int) -> dict[int, "Player"]:
        """Lock players for the transaction. Everyone locks in id order, so nobody deadlocks."""
        assert transaction.get_connection().in_atomic_block
        rest = f"FROM players_player player WHERE id IN ({sql.marks(ids)}) ORDER BY id"
        # SQLite has no row locks, and needs none: its transactions take turns.
        locking = "" if sql.is_sqlite() else " FOR NO KEY UPDATE"
        return {player.id: player for player in _PLAYER.select(rest + locking, *ids)}

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> "Player":
        player = self.model(username=username, **fields)
        player.set_password(password)
        player.save(using=self.db)
        return player

    def create_superuser(
        self, username: str, password: str | None = None, **fields: Any
    ) -> "Player":
        if username.lower().startswith(ERASED_PREFIX.lower()):
            raise BadMessage(
                gettext("The name “%(username)s” is reserved.", username=username), "name"
            )
        return self.create_user(username, password, is_staff=True, is_superuser=True, **fields)


class Player(AbstractBaseUser, PermissionsMixin):
    # Called `username` because Django derives `createsuperuser --username` from it.
    username = models.CharField(
        gettext_lazy("name"),
        max_length=20,
        unique=True,
        validators=[RegexValidator(NAME, NAME_RULE)],
    )
    # An upgraded hash has a long salt, and does not fit in Django's 128 characters.
    password = models.CharField(gettext_lazy("password"), max_length=256)
    email = models.EmailField(gettext_lazy("email"), blank=True)
    full_name = models.CharField(
        gettext_lazy("full name"), max_length=full_names.MAX_LENGTH, blank=True
    )
    folded_full_name = models.TextField(blank=True, editable=False)  # for searching
    # Then the player cannot change their full name.
    named_by_organiser = models.BooleanField(default=False, editable=False)
    # They have not chosen a password since they were given one on a slip.
    has_slip_password = models.BooleanField(default=False, editable=False)
    # The last day on which their slip works, for as long as it has never been used.
    slip_expires_on = models.DateField(null=True, editable=False)
    guest = models.BooleanField(default=False, editable=False)
    # They made the account themselves, and no organiser has since said that they belong here.
    self_registered = models.BooleanField(default=False, editable=False)
    # They were `self_registered` when the site closed, and have no more rights than a visitor.
    shut_out = models.BooleanField(default=False, editable=False)
    bot = models.BooleanField(default=False, editable=False)
    is_staff = models.BooleanField(
        gettext_lazy("admin"), default=False, help_text=gettext_lazy("May open this admin site.")
    )
    is_active = models.BooleanField("open", default=True, help_text="May sign in.")
    # When a suspension is lifted by itself, if it is.
    suspended_until = models.DateTimeField(null=True, editable=False)
    # What an admin has written for the player to read while they are suspended.
    suspension_message = models.TextField(default="", db_default="", editable=False)
    joined_at = models.DateTimeField(gettext_lazy("joined"), default=timezone.now, editable=False)
    seen_at = models.DateTimeField("last seen", default=timezone.now, editable=False)
    # Those of the `Preferences` that they have chosen.
    preferences = models.JSONField(default=dict, editable=False)
    # The language that they have chosen, if any, and the one that their browser last asked for.
    language = models.CharField(max_length=10, default="", db_default="", editable=False)
    browser_language = models.CharField(max_length=10, default="", db_default="", editable=False)
    erased_at = models.DateTimeField("erased", null=True, editable=False)
    # The day of their latest game on a real board.
    played_on = models.DateField(null=True, editable=False)
    # When a sign-in last ended.
    revoked_at = models.DateTimeField(null=True, editable=False, db_index=True)

    # Only the ratings app writes these, each time together with a ledger entry.
    rating = models.IntegerField(default=bands.START, editable=False)
    peak = models.IntegerField(default=bands.START, editable=False)
    wins = models.PositiveIntegerField(default=0, editable=False)
    losses = models.PositiveIntegerField(default=0, editable=False)
    draws = models.PositiveIntegerField(default=0, editable=False)
    earlier_games = models.PositiveIntegerField("games elsewhere", default=0, editable=False)
    LEDGER_FIELDS = ("rating", "peak", "wins", "losses", "draws", "earlier_games")

    objects: ClassVar[Players] = Players()

    _has_new_password = False  # It is set until the next `save`, which then ends the sign-ins.

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"
    REQUIRED_FIELDS = ["email"]

    class Meta:
        verbose_name, verbose_name_plural = gettext_lazy("player"), gettext_lazy("players")
        permissions = [(ORGANISE, "Can organise the whole site")]
        indexes = [models.Index(fields=["-rating", "id"], name="best_first")]
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="one_name_in_any_case",
                violation_error_message=gettext_lazy("That name is taken."),
            ),
            models.CheckConstraint(
                condition=models.Q(rating__gte=bands.FLOOR), name="rating_keeps_the_floor"
            ),
        ]

    def __str__(self) -> str:
        return self.username

    def save(self, *args: Any, **kwargs: Any) -> None:
        """Save, leaving out the fields that other code writes unless they are named."""
        if not self._state.adding and kwargs.get("update_fields") is None:
            kwargs["update_fields"] = [
                field.name
                for field in self._meta.concrete_fields
                if not field.primary_key and field.name not in (*self.LEDGER_FIELDS, *WRITTEN_APART)
            ]
        existed, new_password = not self._state.adding, self._has_new_password
        changed = set(kwargs["update_fields"]) if existed else set()
        if "full_name" in changed or not existed:
            self.folded_full_name = full_names.folded(self.full_name)
        if existed:
            kwargs["update_fields"] = changed.union(*(SAVED_WITH.get(name, ()) for name in changed))
        with transaction.atomic(kwargs.get("using")):
            if "username" in changed:
                self.publish_name(self.username)
            publish(*(topic(self.id) for name, topic in TOPICS.items() if name in changed))
            if {"username", "full_name"} & changed or not (existed or self.guest):
                publish(NAMES())
            super().save(*args, **kwargs)
            if existed and new_password:
                self.tokens.all().delete()  # Django ends the sessions itself.
            if existed and (new_password or not self.is_active):
                self.revoke()
        self._has_new_password = False

    def publish_name(self, name: str) -> None:
        """Publish the name that this transaction is about to store, with the one it replaces.

        Open pages must hear which name an erased player had, but the database must not keep it.
        """
        was = Player.objects.filter(id=self.id).exclude(username=name).values_list("username")
        renames = [RENAME(f"{self.id}/{old}") for (old,) in was]
        if self.erased_at is None:
            publish(PLAYER(self.id), *renames)
        else:
            retract(RENAME(f"{self.id}/"))
            publish(PLAYER(self.id))
            publish_unstored(*renames)

    def set_password(self, raw_password: str | None) -> None:
        super().set_password(raw_password)
        self._has_new_password, self.has_slip_password, self.slip_expires_on = True, False, None

    def set_slip_password(self, raw_password: str) -> None:
        self.set_password(raw_password)
        self.has_slip_password = True
        self.slip_expires_on = last_day_of_a_new_slip()

    @property
    def slip_has_expired(self) -> bool:
        return self.slip_expires_on is not None and self.slip_expires_on < site_date()

    def set_full_name(self, text: str, *, by_organiser: bool) -> None:
        """Check a full name and set it, without saving."""
        self.full_name = full_names.checked(text)
        self.folded_full_name = full_names.folded(self.full_name)
        self.named_by_organiser = by_organiser and bool(self.full_name)

    def check_password(self, raw_password: str | None) -> bool:
        """Say whether a password is right. A slip's is right until it expires, or is first used."""
        is_right = check_password(raw_password, self.password, self._upgrade_hash)
        if self.slip_has_expired:
            return False
        if is_right and self.slip_expires_on:
            self.slip_expires_on = None
            Player.objects.filter(id=self.id, password=self.password).update(slip_expires_on=None)
        return is_right

    def _upgrade_hash(self, raw_password: str) -> None:
        """Replace an outdated hash, unless the password has been changed since it was read."""
        unchanged = Player.objects.filter(id=self.id, password=self.password)
        self.password = hashers.upgraded(raw_password, self.get_session_auth_hash())
        unchanged.update(password=self.password)

    def get_session_auth_hash(self) -> str:
        return hashers.kept_session_hash(self.password) or super().get_session_auth_hash()

    def set_unusable_password(self) -> None:
        super().set_unusable_password()
        self._has_new_password, self.has_slip_password, self.slip_expires_on = True, False, None

    def revoke(self) -> None:
        """Have every process close this player's sockets whose sign-in has ended."""
        with transaction.atomic():
            Player.objects.filter(id=self.id).update(revoked_at=Now())
            publish(SIGN_INS(self.id))

    def note_visit(self) -> None:
        if self.seen_at < timezone.now() - SEEN_PRECISION:
            self.seen_at = timezone.now()
            Player.objects.filter(id=self.id).update(seen_at=self.seen_at)

    def note_browser_language(self, language: str) -> None:
        if language != self.browser_language:
            self.browser_language = language
            Player.objects.filter(id=self.id).update(browser_language=language)

    @property
    def reading_language(self) -> str:
        """The language of their pages, emails and pushes."""
        known = filter(languages.is_offered, (self.language, self.browser_language))
        return next(known, settings.SITE_LANGUAGE)

    def get_absolute_url(self) -> str:
        return path_to("players", self.username)

    @property
    def is_stranger(self) -> bool:
        """Whether they can be signed in without being a member."""
        return self.guest or self.shut_out

    @property
    def games(self) -> int:
        """Rated games completed, with any that were brought from elsewhere."""
        return self.wins + self.losses + self.draws + self.earlier_games

    @property
    def provisional(self) -> bool:
        return bands.is_provisional(self.games)


class Token(models.Model):
    """A bearer token: a sign-in's or, with scopes, a personal one. Only its SHA-256 is kept."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    # The browser session that began with it, if any: signing out of either ends both.
    session_key = models.CharField(max_length=40, blank=True, db_index=True)
    created_at = models.DateTimeField(default=timezone.now)
    name = models.CharField(max_length=40, blank=True)
    scope_names = models.CharField(max_length=200, blank=True)  # with commas

    def __str__(self) -> str:
        return f"Token of {self.player}"

    @property
    def scopes(self) -> frozenset[Scope] | None:
        """The scopes, or None for a sign-in's token, which may do everything."""
        return frozenset(self.scope_list) or None

    @property
    def scope_list(self) -> list[Scope]:
        return [Scope(name) for name in self.scope_names.split(",") if name]


class ClubGroup(models.Model):
    """A class, squad or section. Django's own `Group` is what the site calls a role."""

    slug = models.SlugField(unique=True)
    name = models.CharField(max_length=60)
    organisers = models.ManyToManyField(Player, related_name="organised_groups", blank=True)

    class Meta:
        verbose_name, verbose_name_plural = gettext_lazy("group"), gettext_lazy("groups")
        default_permissions = []
        ordering = ["slug"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return path_to("groups", self.slug)


class Membership(models.Model):
    group = models.ForeignKey(ClubGroup, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    # The account was made by an import into this group, so its organisers may set the password.
    imported = models.BooleanField(default=False)

    class Meta:
        default_permissions = []
        constraints = [models.UniqueConstraint(fields=["group", "player"], name="in_a_group_once")]

    def __str__(self) -> str:
        return f"{self.player} in {self.group}"


class RealNames(models.TextChoices):
    """Who sees full names."""

    ORGANISERS = "organisers", gettext_lazy("Organisers")
    MEMBERS = "members", gettext_lazy("Members")
    EVERYONE = "everyone", gettext_lazy("Everyone")


class Audience(models.TextChoices):
    """Who the site is for. `chessdada.club.audience` has the switches that each answer sets."""

    SCHOOL = "school", gettext_lazy("A school, or any group of children")
    CLUB = "club", gettext_lazy("A club")
    PUBLIC = "public", gettext_lazy("The public")


class Club(models.Model):
    """What admins decide for the whole site. There is one row at most."""

    name = models.CharField(
        gettext_lazy("name"),
        max_length=40,
        default="ChessDada",
        help_text=gettext_lazy("Shown on every page."),
    )
    audience = models.CharField(
        gettext_lazy("who the site is for"), max_length=10, choices=Audience, blank=True
    )
    # A roster was imported before anyone had given the `audience`, and that closed the site.
    closed_unasked = models.BooleanField(default=False, editable=False)
    # Closing the site found self-registered accounts, and no organiser has looked at them yet.
    awaits_review = models.BooleanField(default=False, editable=False)
    members_only = models.BooleanField(gettext_lazy("only members may enter"), default=False)
    real_names = models.CharField(
        gettext_lazy("who sees full names"),
        max_length=10,
        choices=RealNames,
        default=RealNames.ORGANISERS,
    )
    guests = models.BooleanField(gettext_lazy("guests may play"), default=True)
    self_registration = models.BooleanField(
        gettext_lazy("people may register themselves"), default=True
    )
    chat = models.BooleanField(gettext_lazy("players may chat"), default=True)
    guest_chat = models.BooleanField(gettext_lazy("guests may chat too"), default=True)
    strangers_read_chat = models.BooleanField(
        gettext_lazy("visitors and guests may read chat"), default=True
    )
    phrases_only = models.BooleanField(
        gettext_lazy("chat has only ready-made phrases"), default=False
    )
    member_tokens = models.BooleanField(
        gettext_lazy("members may have tokens and bots"), default=True
    )
    notice = models.TextField(blank=True, editable=False)  # from the organisers, for the lobby
    time_zone = models.CharField(max_length=64, blank=True)
    language = models.CharField(max_length=10, default="en", db_default="en")
    logo_version = models.CharField(max_length=12, blank=True, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = gettext_lazy("site settings")
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_club")]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        with transaction.atomic():
            super().save(*args, **kwargs)
            publish(SETTINGS())

    @classmethod
    def current(cls) -> "Club":
        return next(iter(_CLUB.select("FROM players_club club")), cls(id=1))

    @classmethod
    def lock(cls) -> "Club":
        """Lock the settings for the transaction, so that saving them undoes nobody's change."""
        return cls.objects.select_for_update().get_or_create(id=1)[0]

    def icon_url(self, size: int) -> str:
        """Return the URL of the logo at a size, or of the site's own icon if there is no logo."""
        if self.logo_version:
            return reverse("logo", args=[self.logo_version, size])
        return static(f"site/icon-{size}.png" if size in INSTALLED_ICON_SIZES else "site/icon.svg")

    @property
    def admits_guests(self) -> bool:
        return self.guests and not self.members_only

    @property
    def admits_registering(self) -> bool:
        return self.self_registration and not self.members_only

    @property
    def shows_strangers_chat(self) -> bool:
        return self.strangers_read_chat and not self.members_only


class ErasedName(models.Model):
    """A keyed hash of a name that an erased player had, by which an import knows them."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64)
    # SQLite's file has been rebuilt since, so that no old copy of the name is left in it.
    is_scrubbed = models.BooleanField(default=False)

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return f"A name of {self.player}"


class Logo(models.Model):
    """The club's logo at one size, as a square PNG. It is in the database, so a backup has it."""

    size = models.PositiveSmallIntegerField(primary_key=True)
    png = models.BinaryField()

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return f"The logo at {self.size} pixels"


class MailServer(models.Model):
    """The server through which the site sends email, if an admin has given one."""

    class Security(models.TextChoices):
        STARTTLS = "starttls", gettext_lazy("STARTTLS, which is usual on port 587")
        TLS = "tls", gettext_lazy("SSL or TLS, which is usual on port 465")
        NONE = "none", gettext_lazy("None, for a server on the same machine or network")

    host = models.CharField(max_length=253)
    security = models.CharField(
        gettext_lazy("encryption"), max_length=8, choices=Security, default=Security.STARTTLS
    )
    port = models.PositiveIntegerField()
    user = models.CharField(max_length=254, blank=True)
    password = models.CharField(max_length=500, blank=True)
    sender = models.EmailField()
    site_address = models.CharField(max_length=300, blank=True)

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return self.host


class MailFailure(models.Model):
    """The latest failure to send an email. It is deleted when one is next sent."""

    at = models.DateTimeField()
    cause = models.TextField()

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return self.cause


_PLAYER = sql.Columns(Player, "player")
_TOKEN = sql.Columns(Token, "token")
_CLUB = sql.Columns(Club, "club")
_FACTS = """
    SELECT id, CASE WHEN guest THEN 'stranger' WHEN is_superuser THEN 'superuser'
        WHEN shut_out THEN 'stranger' ELSE 'member' END, 0
    FROM players_player WHERE id IN ({ids})
    UNION ALL SELECT id, 'admin', 0 FROM players_player WHERE is_staff AND id IN ({ids})
    UNION ALL SELECT player_id, 'in', group_id FROM players_membership WHERE player_id IN ({ids})
    UNION ALL SELECT player_id, 'organises', clubgroup_id FROM players_clubgroup_organisers
    WHERE player_id IN ({ids})
    UNION ALL SELECT held.player_id, 'organiser', 0 FROM (
        SELECT player_id, permission_id FROM players_player_user_permissions
        UNION ALL SELECT role.player_id, given.permission_id FROM players_player_groups role
        JOIN auth_group_permissions given ON given.group_id = role.group_id
    ) held JOIN auth_permission permission ON permission.id = held.permission_id
    WHERE permission.codename = '{permission}' AND held.player_id IN ({ids})
"""


def access_facts(ids: list[int]) -> list[tuple[int, str, int]]:
    """Return what these players' access depends on, as rows of a player, a fact and any group.

    A start in a group's room asks this about both players.
    """
    query = _FACTS.format(ids=sql.marks(ids), permission=ORGANISE)
    return sql.execute_for_many(query, 3, *ids * _FACTS.count("{ids}"))


def valid_tokens(digests: Collection[str]) -> Iterator[Token]:
    """Yield these tokens with their players, if those are active. A program's every move asks."""
    rest = f"""
        FROM players_token token JOIN players_player player ON player.id = token.player_id
        WHERE token.digest IN ({sql.marks(digests)}) AND player.is_active
    """
    for token, player in sql.select([_TOKEN, _PLAYER], rest, *digests):
        token.player = player
        yield token
