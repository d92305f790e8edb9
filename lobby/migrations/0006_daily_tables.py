"""Lets a table offer a daily game."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lobby", "0005_note_drawn_colors"),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="by_client",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="table",
            name="days",
            field=models.PositiveSmallIntegerField(null=True),
        ),
    ]
