from datetime import timedelta
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Max, Q
from django.utils import timezone

ADDITION = 1  # the action of a line in the admin's log
SLIP_DAYS = 90
DEFAULT_SWITCHES = {
    "members_only": False,
    "real_names": "organisers",
    "guests": True,
    "self_registration": True,
    "chat": True,
    "guest_chat": True,
}


def protect_imported_members(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Work out how each account was made, and close a site that is open only by default.

    Earlier versions did not store that. An account with no sign of an organiser's hand counts as
    self-registered, so that a doubt is put to the admin.
    """

    def rows(app: str, model: str) -> Any:
        return apps.get_model(app, model).objects.using(editor.connection.alias)

    accounts = rows("players", "Player").filter(guest=False, erased_at=None)
    log = rows("admin", "LogEntry").filter(
        content_type__app_label="players", content_type__model="player"
    )
    added = [int(id) for id in log.filter(action_flag=ADDITION).values_list("object_id", flat=True)]
    by_hand = Q(id__in=added) | Q(is_staff=True) | Q(is_superuser=True)
    never_used = ~by_hand & Q(last_login=None)  # Registering also signs in.
    opened = rows("ratings", "Entry").filter(kind="opening", reason="Imported from a roster")
    imported = (
        never_used
        | Q(has_slip_password=True)
        | Q(named_by_organiser=True)
        | Q(id__in=rows("players", "Membership").filter(imported=True).values("player"))
        | Q(id__in=opened.values("player"))
    )
    accounts.exclude(by_hand | imported).update(self_registered=True)

    last_day = timezone.localdate() + timedelta(days=SLIP_DAYS)
    accounts.filter(never_used).update(has_slip_password=True)  # Version 0.1 did not mark slips.
    on_a_slip = accounts.filter(has_slip_password=True)
    on_a_slip.filter(last_login=None).update(slip_expires_on=last_day)
    renewals = log.filter(change_message="Gave a new slip.").order_by().values_list("object_id")
    for id, given_at in list(renewals.annotate(Max("action_time"))):
        on_a_slip.filter(id=int(id), last_login__lt=given_at).update(slip_expires_on=last_day)

    clubs = rows("players", "Club")
    if accounts.filter(imported).exists() and not clubs.exclude(**DEFAULT_SWITCHES).exists():
        clubs.update_or_create(id=1, defaults={"members_only": True, "closed_unasked": True})
        organisers = accounts.filter(
            Q(organised_groups__isnull=False)
            | Q(user_permissions__codename="organise")
            | Q(groups__permissions__codename="organise")
        )
        strangers = accounts.filter(self_registered=True, is_active=True)
        strangers.exclude(id__in=organisers).update(shut_out=True)
    if accounts.filter(self_registered=True).exists():
        # On a site that was closed already, they stay in until the admin has decided.
        clubs.filter(members_only=True).update(awaits_review=True)


def forget_the_mail_failure(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Delete a stored cause that quotes an address."""
    failures = apps.get_model("players", "MailFailure").objects.using(editor.connection.alias)
    failures.filter(cause__contains="@").delete()


class Migration(migrations.Migration):
    dependencies = [
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("contenttypes", "0002_remove_content_type_name"),
        ("players", "0003_version_0_3"),
        ("ratings", "0002_version_0_2"),
    ]

    operations = [
        migrations.RunPython(protect_imported_members, migrations.RunPython.noop),
        migrations.RunPython(forget_the_mail_failure, migrations.RunPython.noop),
    ]
