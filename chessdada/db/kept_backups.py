"""Names the backups that the site makes by itself, and decides which of them to keep.

The files' names hold all that is known of them, so the folder can be copied or moved. Each name has
a tag that comes from the secret key. Other files, and another site's backups, are left alone.
"""

import logging
import re
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import groupby
from pathlib import Path

from django.conf import settings
from django.utils.crypto import salted_hmac

logger = logging.getLogger(__name__)

DAILY, WEEKLY, UPGRADES = 7, 4, 3
DAY = timedelta(days=1)
_TIME = "%Y-%m-%d-%H%M%S"


@dataclass(frozen=True)
class Backup:
    made_at: datetime
    # For a backup from before an upgrade, how many migrations the site had. Every attempt at one
    # upgrade has the same number.
    migrations: int | None = None

    @property
    def file(self) -> Path:
        kind = "daily" if self.migrations is None else f"upgrade-{self.migrations}"
        time = self.made_at.astimezone(UTC).strftime(_TIME)
        return Path(settings.BACKUP_DIR, f"{time}-{kind}-{_tag()}.sqlite3")


def stored() -> list[Backup]:
    """Return the site's backups in the folder, oldest first."""
    pattern = re.compile(rf"([\d-]{{17}})-(?:daily|upgrade-(\d+))-{_tag()}\.sqlite3")
    found = []
    for file in sorted(settings.BACKUP_DIR.glob("*.sqlite3")):
        if match := pattern.fullmatch(file.name):
            with suppress(ValueError):
                made_at = datetime.strptime(match[1], _TIME).replace(tzinfo=UTC)
                found.append(Backup(made_at, int(match[2]) if match[2] else None))
    return found


def is_due(now: datetime) -> bool:
    """Say whether no backup is from the last day. A wrong clock can date one far in the future."""
    return all(abs(now - backup.made_at) > DAY for backup in stored())


def prune(now: datetime) -> None:
    """Delete the backups that are no longer kept, apart from any that are dated after `now`."""
    earlier = [backup for backup in stored() if backup.made_at <= now]
    for backup in set(earlier) - _kept(earlier):
        try:
            backup.file.unlink(missing_ok=True)
        except PermissionError as error:  # Windows cannot delete a file that a program has open.
            logger.warning("An old backup stays until the next one is saved. %s", error)


def last_daily_goes_at(now: datetime) -> datetime | None:
    """Return when the last of today's daily and weekly backups goes, if the site runs every day."""
    kept = present = {backup for backup in stored() if backup.migrations is None}
    if not present:
        return None
    at = max(now, *(backup.made_at for backup in present))
    while kept & present:
        at += DAY
        kept = _kept({*kept, Backup(at)})
    return at


def _kept(backups: Collection[Backup]) -> set[Backup]:
    """Return the newest, the first of each recent day and each week before those, and upgrades'.

    A download saves a new backup, so a day can have several, which must not push out other days'.
    """
    in_order = sorted(backups, key=lambda backup: backup.made_at)
    usual = [backup for backup in in_order if backup.migrations is None]
    daily = _first_of_each(usual, lambda at: at.date())
    weekly = _first_of_each(daily[:-DAILY], lambda at: at.isocalendar()[:2])
    by_upgrade = {each.migrations: each for each in in_order if each.migrations is not None}
    upgrades = [backup for backup in in_order if backup in by_upgrade.values()]
    return {*usual[-1:], *daily[-DAILY:], *weekly[-WEEKLY:], *upgrades[-UPGRADES:]}


def _first_of_each(in_order: list[Backup], period: Callable[[datetime], object]) -> list[Backup]:
    return [next(same) for _, same in groupby(in_order, lambda backup: period(backup.made_at))]


def _tag() -> str:
    return salted_hmac("chessdada.backups", "", algorithm="sha256").hexdigest()[:6]
