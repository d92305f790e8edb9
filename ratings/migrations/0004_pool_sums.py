"""Adds the tables for the pool's sums. A running site fills them from the ledger."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0006_remove_hides_ratings"),
        ("ratings", "0003_notices_become_notifications"),
    ]

    operations = [
        migrations.CreateModel(
            name="PoolPeriod",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "is_month",
                        "first_day",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("is_month", models.BooleanField()),
                ("first_day", models.DateField()),
                ("totals", models.TextField()),
            ],
            options={
                "default_permissions": [],
            },
        ),
        migrations.CreateModel(
            name="PoolPlayer",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("career", models.TextField()),
                ("games", models.IntegerField()),
                ("gained", models.IntegerField()),
                ("last_played", models.DateField(null=True)),
            ],
            options={
                "default_permissions": [],
            },
        ),
        migrations.CreateModel(
            name="PoolProgress",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.BigIntegerField(default=0)),
                ("last_entry", models.BigIntegerField(default=0)),
                ("gaps", models.JSONField(default=list)),
                ("time_zone", models.CharField(blank=True, max_length=100)),
            ],
            options={
                "default_permissions": [],
            },
        ),
    ]
