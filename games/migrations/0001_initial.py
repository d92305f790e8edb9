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
            name="Game",
            fields=[
                ("id", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("room", models.CharField(max_length=50)),
                ("rated", models.BooleanField()),
                ("initial", models.PositiveIntegerField(verbose_name="seconds each")),
                ("increment", models.PositiveIntegerField(verbose_name="seconds a move")),
                ("white_rating", models.IntegerField(verbose_name="White's rating at the start")),
                ("black_rating", models.IntegerField(verbose_name="Black's rating at the start")),
                (
                    "white_games",
                    models.PositiveIntegerField(verbose_name="White's rated games at the start"),
                ),
                (
                    "black_games",
                    models.PositiveIntegerField(verbose_name="Black's rated games at the start"),
                ),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("ended_at", models.DateTimeField(null=True)),
                ("result", models.CharField(blank=True, max_length=7)),
                ("reason", models.CharField(blank=True, max_length=30)),
                ("voided", models.BooleanField(default=False)),
                ("final", models.JSONField(null=True)),
                (
                    "black",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "white",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "game", "seq", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("seq", models.PositiveIntegerField()),
                ("data", models.TextField()),
                ("deadline", models.BigIntegerField(null=True)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="events",
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["-started_at", "-id"], name="games_by_start"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["white", "-started_at", "-id"], name="games_as_white"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["black", "-started_at", "-id"], name="games_as_black"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["room", "-started_at", "-id"], name="games_by_room"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["reason", "-started_at", "-id"], name="games_by_ending"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("voided", True)),
                fields=["-started_at", "-id"],
                name="voided_games",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("ended_at", None)),
                fields=["-started_at", "-id"],
                name="live_games",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(("white", models.F("black")), _negated=True), name="two_players"
            ),
        ),
    ]
