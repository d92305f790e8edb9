"""Makes a table of each offer of a daily game."""

from typing import Any

from django.db import migrations

KEPT = ("id", "room_id", "host_id", "invited_id", "days", "color", "drawn_color", "by_client")
DAY_SECONDS = 24 * 60 * 60


def copy_offers(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    table = apps.get_model("lobby", "Table")
    offers = apps.get_model("daily", "Offer").objects.using(database).order_by("lapses_at")
    table.objects.using(database).bulk_create(
        table(
            **offer,
            initial=offer["days"] * DAY_SECONDS,
            increment=0,
            private=offer["invited_id"] is not None,
        )
        for offer in offers.values(*KEPT, "lapses_at")
    )


class Migration(migrations.Migration):
    dependencies = [("daily", "0001_initial"), ("lobby", "0006_daily_tables")]

    operations = [migrations.RunPython(copy_offers), migrations.DeleteModel("Offer")]
