"""Checks a site's backups, audit, email, disks and settings."""

import re
import shutil
import socket
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db.models import TextChoices
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.text import slugify

from chessdada.club.models import AboutPage
from chessdada.db import kept_backups, space
from chessdada.ops.models import BackupStatus
from chessdada.players import mail
from chessdada.players.models import Club, MailFailure, Player
from chessdada.web.addresses import is_local
from chessdada.words import Text, gettext, gettext_lazy, in_english, joined
from ratings.models import Audit

OLD_BACKUP, OLD_AUDIT = timedelta(days=2), timedelta(days=35)
LITTLE_ROOM = 500 * 1024 * 1024


class State(TextChoices):
    GOOD = "good", gettext_lazy("In order")
    ADVICE = "advice", gettext_lazy("Worth a look")
    BAD = "bad", gettext_lazy("Needs attention")


@dataclass(frozen=True)
class Finding:
    subject: Text
    state: State
    fact: str
    advice: str = ""  # what to do about it
    page: str = ""  # the name of the admin's page on which to do that
    button: str = ""

    @property
    def key(self) -> str:
        return slugify(in_english(str(self.subject)))


def of_the_site() -> Iterator[Finding]:
    club = Club.current()
    yield from (backups(), _audit(), _email(), _disk(), _time_zone(club), _about())


def backups() -> Finding:
    def finding(state: State, fact: str, advice: str) -> Finding:
        return Finding(
            gettext("Backups"), state, fact, advice, "download-backup", gettext("Download a backup")
        )

    status, kept = BackupStatus.objects.first() or BackupStatus(), kept_backups.stored()
    is_elsewhere = status.saved_at and status.machine != socket.gethostname()
    times = [each.made_at for each in kept[-1:]] + [status.saved_at] * bool(is_elsewhere)
    latest = max(filter(None, times), default=None)
    if status.failure and status.failed_at:
        fact = joined(
            [
                gettext("The daily backup failed on %(failed_at)s.", failed_at=status.failed_at),
                status.failure,
            ]
        )
        advice = gettext(
            "Make room on that disk, or set CHESSDADA_BACKUP_DIR to a folder that the server can "
            "write to. The site keeps trying."
        )
        return finding(State.BAD, fact, advice)
    if latest is None:
        advice = gettext(
            "The site saves one within a minute, as long as it is running and has a player."
        )
        return finding(
            State.ADVICE if Player.objects.exists() else State.GOOD,
            gettext("There is no backup yet."),
            advice,
        )
    fact = gettext("The latest backup is from %(latest)s.", latest=latest)
    if is_elsewhere and latest == status.saved_at:
        fact = joined([fact, gettext("It is on the machine %(machine)s.", machine=status.machine)])
    if timezone.now() - latest > OLD_BACKUP:
        return finding(
            State.BAD,
            fact,
            gettext("The site saves one every day, but only while it is running. Start it."),
        )
    advice = gettext(
        "Backups are kept in %(backup_dir)s. If the server is lost, they go with it. Download one "
        "every few weeks, and keep it somewhere else.",
        backup_dir=settings.BACKUP_DIR,
    )
    return finding(State.GOOD, fact, advice)


def _audit() -> Finding:
    def finding(state: State, fact: str, advice: str) -> Finding:
        return Finding(
            gettext("The audit of ratings"), state, fact, advice, "audit", gettext("Run the audit")
        )

    audit = Audit.objects.last()
    how = gettext(
        "An audit works every rating out again, and changes nothing. Run it on the Health page, "
        "or with the command audit_ratings."
    )
    if audit is None:
        return finding(State.ADVICE, gettext("No audit has checked the ratings yet."), how)
    fact = joined([audit.at, str(audit)], ": ")
    if audit.faults:
        advice = gettext(
            "The stored ratings differ from what the games give, so the database may be damaged. "
            "Download a backup, keep the older ones, and ask whoever installed the site for help."
        )
        return finding(State.BAD, fact, advice)
    is_old = timezone.now() - audit.at > OLD_AUDIT
    return finding(State.ADVICE if is_old else State.GOOD, fact, how * is_old)


def _email() -> Finding:
    def finding(state: State, fact: str, advice: str = "") -> Finding:
        return Finding(gettext("Email"), state, fact, advice, "mail", gettext("Email settings"))

    if failure := MailFailure.objects.first():
        fact = joined(
            [
                gettext(
                    "An email could not be sent on %(at)s, and none has been sent since.",
                    at=failure.at,
                ),
                failure,
            ]
        )
        advice = gettext(
            "Check the mail server on the Email page, and send a test. Meanwhile, you can set a "
            "new password on a player’s page."
        )
        return finding(State.BAD, fact, advice)
    if not settings.SENDS_EMAIL:
        fact = gettext(
            "The site sends no email, so only an admin or an organiser can replace a forgotten "
            "password."
        )
        return finding(
            State.ADVICE, fact, gettext("To change that, give it a mail server on the Email page.")
        )
    if is_local(mail.site_address()):
        return finding(
            State.ADVICE,
            gettext("The links in emails work only on the server itself."),
            gettext("Give the site’s address on the Email page."),
        )
    return finding(
        State.GOOD,
        gettext(
            "It is sent through %(email_host)s, and none is failing.",
            email_host=settings.EMAIL_HOST,
        ),
    )


def _disk() -> Finding:
    folders = (Path(settings.DATA_DIR), Path(settings.BACKUP_DIR))
    free, folder = min((shutil.disk_usage(each).free, each) for each in folders if each.exists())
    fact = gettext(
        "The disk that holds %(folder)s has %(free)s free.",
        folder=folder,
        free=filesizeformat(free),
    )
    needed = space.needed_for_a_copy(folder)
    if free >= max(needed, LITTLE_ROOM):
        return Finding(gettext("Disk space"), State.GOOD, fact)
    advice = gettext(
        "Delete other files or get a larger disk. A backup needs %(needed)s, and a full disk "
        "pauses all games.",
        needed=filesizeformat(needed),
    )
    return Finding(
        gettext("Disk space"), State.BAD if free < needed else State.ADVICE, fact, advice
    )


def _time_zone(club: Club) -> Finding:
    fact = gettext(
        "The site’s days begin at midnight in %(time_zone)s.", time_zone=settings.TIME_ZONE
    )
    if club.time_zone or settings.TIME_ZONE_IS_FIXED:
        return Finding(gettext("Time zone"), State.GOOD, fact)
    advice = gettext(
        "Choose the club’s own time zone in Site settings, so that games get the right date."
    )
    return Finding(
        gettext("Time zone"),
        State.ADVICE,
        fact,
        advice,
        "players_club_changelist",
        gettext("Site settings"),
    )


def _about() -> Finding:
    subject = gettext("Contact and privacy")
    written = AboutPage.written()
    # The first draft has two lines with nothing after their colons, in whichever language.
    if written and not re.search(r":\n.{1,20}:\n\n", written):
        return Finding(
            subject,
            State.GOOD,
            gettext("You have written this page."),
            "",
            "about",
            gettext("Edit the page"),
        )
    fact = gettext("The page says what the site stores, but not who runs it.")
    return Finding(
        subject,
        State.ADVICE,
        fact,
        gettext("Add how to reach the club."),
        "about",
        gettext("Write the page"),
    )
