"""Checks a site's backups, audit, email, disks and settings."""

import shutil
import socket
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from pathlib import Path

from django.conf import settings
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.formats import date_format

from chessdada.club.models import AboutPage
from chessdada.db import kept_backups, space
from chessdada.ops.models import BackupStatus
from chessdada.players import mail
from chessdada.players.models import Club, MailFailure, Player
from chessdada.web.addresses import is_local
from ratings.models import Audit

OLD_BACKUP, OLD_AUDIT = timedelta(days=2), timedelta(days=35)
LITTLE_ROOM = 500 * 1024 * 1024


class State(StrEnum):
    GOOD = "In order"
    ADVICE = "Worth a look"
    BAD = "Needs attention"


@dataclass(frozen=True)
class Finding:
    subject: str
    state: State
    fact: str
    advice: str = ""  # what to do about it
    page: str = ""  # the name of the admin's page on which to do that
    button: str = ""


def of_the_site() -> Iterator[Finding]:
    club = Club.current()
    yield from (backups(), _audit(), _email(), _disk(), _time_zone(club), _about())


def backups() -> Finding:
    def finding(state: State, fact: str, advice: str) -> Finding:
        return Finding("Backups", state, fact, advice, "download-backup", "Download a backup")

    status, kept = BackupStatus.objects.first() or BackupStatus(), kept_backups.stored()
    is_elsewhere = status.saved_at and status.machine != socket.gethostname()
    times = [each.made_at for each in kept[-1:]] + [status.saved_at] * bool(is_elsewhere)
    latest = max(filter(None, times), default=None)
    if status.failure and status.failed_at:
        fact = f"The daily backup failed on {_in_words(status.failed_at)}. {status.failure}"
        advice = (
            "Make room on that disk, or set CHESSDADA_BACKUP_DIR to a folder that the server can "
            "write to. The site keeps trying."
        )
        return finding(State.BAD, fact, advice)
    if latest is None:
        advice = "The site saves one within a minute, as long as it is running and has a player."
        return finding(
            State.ADVICE if Player.objects.exists() else State.GOOD,
            "There is no backup yet.",
            advice,
        )
    fact = f"The latest backup is from {_in_words(latest)}."
    if is_elsewhere and latest == status.saved_at:
        fact += f" It is on the machine {status.machine}."
    if timezone.now() - latest > OLD_BACKUP:
        return finding(
            State.BAD, fact, "The site saves one every day, but only while it is running. Start it."
        )
    advice = (
        f"Backups are kept in {settings.BACKUP_DIR}. If the server is lost, they go with it. "
        "Download one every few weeks, and keep it somewhere else."
    )
    return finding(State.GOOD, fact, advice)


def _audit() -> Finding:
    def finding(state: State, fact: str, advice: str) -> Finding:
        return Finding("The audit of ratings", state, fact, advice, "audit", "Run the audit")

    audit = Audit.objects.last()
    how = (
        "An audit works every rating out again, and changes nothing. Run it on the Health page, "
        "or with the command audit_ratings."
    )
    if audit is None:
        return finding(State.ADVICE, "No audit has checked the ratings yet.", how)
    fact = f"On {_in_words(audit.at)}: {audit}"
    if audit.faults:
        advice = (
            "The stored ratings differ from what the games give, so the database may be damaged. "
            "Download a backup, keep the older ones, and ask whoever installed the site for help."
        )
        return finding(State.BAD, fact, advice)
    is_old = timezone.now() - audit.at > OLD_AUDIT
    return finding(State.ADVICE if is_old else State.GOOD, fact, how * is_old)


def _email() -> Finding:
    def finding(state: State, fact: str, advice: str = "") -> Finding:
        return Finding("Email", state, fact, advice, "mail", "Email settings")

    if failure := MailFailure.objects.first():
        fact = (
            f"An email could not be sent on {_in_words(failure.at)}, and none has been sent since. "
            f"{failure}"
        )
        advice = (
            "Check the mail server on the Email page, and send a test. Meanwhile, you can set a "
            "new password on a player’s page."
        )
        return finding(State.BAD, fact, advice)
    if not settings.SENDS_EMAIL:
        fact = (
            "The site sends no email, so only an admin or an organiser can replace a forgotten "
            "password."
        )
        return finding(
            State.ADVICE, fact, "To change that, give it a mail server on the Email page."
        )
    if is_local(mail.site_address()):
        return finding(
            State.ADVICE,
            "The links in emails work only on the server itself.",
            "Give the site’s address on the Email page.",
        )
    return finding(State.GOOD, f"It is sent through {settings.EMAIL_HOST}, and none is failing.")


def _disk() -> Finding:
    folders = (Path(settings.DATA_DIR), Path(settings.BACKUP_DIR))
    free, folder = min((shutil.disk_usage(each).free, each) for each in folders if each.exists())
    fact = f"The disk that holds {folder} has {filesizeformat(free)} free."
    needed = space.needed_for_a_copy(folder)
    if free >= max(needed, LITTLE_ROOM):
        return Finding("Disk space", State.GOOD, fact)
    advice = (
        f"Delete other files or get a larger disk. A backup needs {filesizeformat(needed)}, and a "
        "full disk pauses all games."
    )
    return Finding("Disk space", State.BAD if free < needed else State.ADVICE, fact, advice)


def _time_zone(club: Club) -> Finding:
    fact = f"The site’s days begin at midnight in {settings.TIME_ZONE}."
    if club.time_zone or settings.TIME_ZONE_IS_FIXED:
        return Finding("Time zone", State.GOOD, fact)
    advice = "Choose the club’s own time zone in Site settings, so that games get the right date."
    return Finding(
        "Time zone", State.ADVICE, fact, advice, "players_club_changelist", "Site settings"
    )


def _about() -> Finding:
    subject = "Contact and privacy"
    written = AboutPage.written()
    if written and "Address:\nEmail:\n" not in written:  # The first draft has these blanks.
        return Finding(
            subject, State.GOOD, "You have written this page.", "", "about", "Edit the page"
        )
    fact = "The page says what the site stores, but not who runs it."
    return Finding(
        subject, State.ADVICE, fact, "Add how to reach the club.", "about", "Write the page"
    )


def _in_words(at: datetime) -> str:
    return date_format(timezone.localtime(at), "DATETIME_FORMAT")
