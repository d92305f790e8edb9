"""Stores what players are told."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Notification",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=20)),
                ("text", models.TextField()),
                ("url", models.CharField(max_length=200)),
                ("about", models.CharField(blank=True, db_index=True, max_length=50)),
                ("deadline", models.BigIntegerField(null=True)),
                ("interrupts", models.BooleanField(default=False)),
                ("email_subject", models.CharField(blank=True, max_length=100)),
                ("email_only_if_away", models.BooleanField(default=False)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("read", models.BooleanField(default=False)),
                (
                    "other",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": [],
                "indexes": [
                    models.Index(
                        condition=models.Q(("read", False)),
                        fields=["player"],
                        name="unread_notifications",
                    ),
                    models.Index(
                        condition=models.Q(("email_subject", ""), _negated=True),
                        fields=["id"],
                        name="emails_to_queue",
                    ),
                ],
            },
        ),
    ]
