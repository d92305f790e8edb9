import django.db.models.deletion
import django.db.models.expressions
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Audit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("players", models.PositiveIntegerField()),
                ("games", models.PositiveIntegerField()),
                ("entries", models.PositiveIntegerField()),
                ("faults", models.PositiveIntegerField()),
                ("first_faults", models.JSONField(default=list)),
            ],
            options={
                "default_permissions": [],
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("game", "Game"),
                            ("adjustment", "Adjustment"),
                            ("opening", "Opening"),
                            ("void", "Void"),
                            ("refund", "Refund"),
                        ],
                        max_length=10,
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("before", models.IntegerField()),
                ("change", models.IntegerField()),
                ("after", models.IntegerField()),
                ("games", models.PositiveIntegerField(verbose_name="rated games afterwards")),
                ("new_peak", models.BooleanField(default=False)),
                ("room", models.CharField(blank=True, max_length=50)),
                ("rating", models.IntegerField(null=True, verbose_name="rating at the start")),
                ("opponent_rating", models.IntegerField(null=True)),
                ("k", models.PositiveSmallIntegerField(null=True, verbose_name="K")),
                ("expected", models.FloatField(null=True)),
                ("score", models.FloatField(null=True)),
                ("admin", models.CharField(blank=True, max_length=20)),
                ("reason", models.TextField(blank=True, verbose_name="private reason")),
                ("note", models.TextField(blank=True, verbose_name="public note")),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="games.game",
                    ),
                ),
                (
                    "opponent",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "ledger entry",
                "verbose_name_plural": "ledger entries",
                "permissions": [
                    ("correct_ratings", "Can adjust ratings, void games and refund opponents")
                ],
                "default_permissions": ["view"],
            },
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="ratings.entry",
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
            },
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["player", "-id"], name="history"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["opponent", "-id"], name="entries_by_opponent"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["kind", "-id"], name="entries_by_kind"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["room", "-id"], name="entries_by_room"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["at"], name="entries_by_time"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("game", "player", "kind"), name="once_a_game"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    (
                        "after",
                        django.db.models.expressions.CombinedExpression(
                            models.F("before"), "+", models.F("change")
                        ),
                    )
                ),
                name="adds_up",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.CheckConstraint(
                condition=models.Q(("after__gte", 100)), name="entry_keeps_the_floor"
            ),
        ),
    ]
