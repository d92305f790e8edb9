"""Lets a table offer a daily game."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lobby", "0004_version_0_3"),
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
