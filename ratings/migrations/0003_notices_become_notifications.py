"""Makes a notification of each entry that its player has yet to acknowledge."""

from typing import Any

from django.db import migrations

RESULTS = {1: "Beat {other}", 0.5: "Drew with {other}", 0: "Lost to {other}"}
CORRECTIONS = {
    "void": "Game against {other} voided",
    "refund": "Points lost to {other} returned",
    "undo": "Adjustment undone",
}


def text_of(entry: Any) -> str:
    text = RESULTS.get(entry.score) or CORRECTIONS.get(entry.kind, "Adjusted by an admin")
    if entry.game and (day := entry.game.played_on):
        text += f" on {day.day} {day:%B}"
    text += f" ({entry.change:+})".replace("-", "−").replace("+0", "0")
    return f"{text}: “{entry.note}”" if entry.note else text


def copy_notices(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    notification = apps.get_model("notifications", "Notification")
    notices = apps.get_model("ratings", "Notice").objects.using(database).order_by("entry")
    notification.objects.using(database).bulk_create(
        notification(
            player_id=notice.player_id,
            kind="result" if notice.entry.kind == "game" else "correction",
            text=text_of(notice.entry),
            url=f"/players/{notice.player.username}#games",
            other_id=notice.entry.opponent_id,
            at=notice.entry.at,
        )
        for notice in notices.select_related("player", "entry__game").defer("entry__game__final")
    )


class Migration(migrations.Migration):
    dependencies = [("ratings", "0002_version_0_2"), ("notifications", "0001_initial")]

    operations = [migrations.RunPython(copy_notices), migrations.DeleteModel("Notice")]
