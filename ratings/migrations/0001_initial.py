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
                        choices=[("game", "Game"), ("adjustment", "Adjustment")], max_length=10
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("before", models.IntegerField()),
                ("change", models.IntegerField()),
                ("after", models.IntegerField()),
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
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="games.game",
                    ),
                ),
                (
                    "opponent",
                    models.ForeignKey(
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
                "indexes": [models.Index(fields=["player", "-id"], name="history")],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("kind", "game")),
                        fields=("game", "player"),
                        name="rated_once",
                    ),
                    models.CheckConstraint(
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
                    models.CheckConstraint(
                        condition=models.Q(("after__gte", 100)), name="entry_keeps_the_floor"
                    ),
                ],
            },
        ),
    ]
