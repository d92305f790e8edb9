import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
        ("players", "0002_version_0_2"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Schedule",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("look_at", models.BigIntegerField(db_index=True)),
                ("seq", models.PositiveIntegerField()),
                ("outage", models.BigIntegerField()),
                ("grace", models.PositiveIntegerField(null=True)),
            ],
            options={
                "default_permissions": [],
            },
        ),
        migrations.RemoveField(
            model_name="event",
            name="deadline",
        ),
        migrations.AddField(
            model_name="game",
            name="event",
            field=models.CharField(blank=True, max_length=100),
        ),
        migrations.AddField(
            model_name="game",
            name="group",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="players.clubgroup",
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="initial_fen",
            field=models.CharField(blank=True, max_length=100, verbose_name="set position"),
        ),
        migrations.AddField(
            model_name="game",
            name="kind",
            field=models.CharField(
                choices=[("live", "Live"), ("daily", "Daily"), ("recorded", "Recorded")],
                default="live",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="opening",
            field=models.CharField(blank=True, max_length=200, null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="played_on",
            field=models.DateField(null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="recorded_by",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="round",
            field=models.CharField(blank=True, max_length=20),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("ended_at", None)), fields=["white"], name="playing_as_white"
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("ended_at", None)), fields=["black"], name="playing_as_black"
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["white", "black"], name="games_between"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("opening", None)), fields=["id"], name="unnamed_openings"
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("played_on__isnull", False)),
                fields=["played_on", "white"],
                name="recorded_games",
            ),
        ),
    ]
