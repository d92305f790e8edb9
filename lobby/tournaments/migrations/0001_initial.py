import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import lobby.tournaments.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0002_version_0_2"),
        ("players", "0002_version_0_2"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Entrant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rating", models.IntegerField()),
                (
                    "absence",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("withdrawn", "Withdrawn"),
                            ("no_show", "Away"),
                            ("removed", "Removed"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entrances",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-rating", "id"],
                "default_permissions": [],
            },
        ),
        migrations.CreateModel(
            name="KeptApart",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "one",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.entrant",
                    ),
                ),
                (
                    "other",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.entrant",
                    ),
                ),
            ],
            options={
                "default_permissions": [],
            },
        ),
        migrations.CreateModel(
            name="Tournament",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=lobby.tournaments.models.new_tournament_id,
                        max_length=32,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "system",
                    models.CharField(
                        choices=[
                            ("swiss", "Swiss"),
                            ("round_robin", "Round robin"),
                            ("arena", "Arena"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "play",
                    models.CharField(
                        choices=[
                            ("live", "Online, all together"),
                            ("arranged", "Online, when each pair likes"),
                            ("board", "On real boards"),
                            ("daily", "Online, with days for each move"),
                        ],
                        max_length=10,
                    ),
                ),
                ("rated", models.BooleanField()),
                ("rounds", models.PositiveSmallIntegerField(null=True)),
                ("double", models.BooleanField(default=False)),
                ("minutes", models.PositiveSmallIntegerField(null=True)),
                ("initial", models.PositiveIntegerField()),
                ("increment", models.PositiveIntegerField()),
                ("days", models.PositiveSmallIntegerField(null=True)),
                ("room", models.CharField(max_length=50)),
                ("admits_guests", models.BooleanField(default=True)),
                ("starts_at", models.DateTimeField(null=True)),
                ("first_color", models.CharField(max_length=5)),
                ("tiebreaks", models.JSONField(default=list)),
                ("break_seconds", models.PositiveIntegerField()),
                ("wait_seconds", models.PositiveIntegerField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("planned", "Planned"),
                            ("running", "Running"),
                            ("finished", "Finished"),
                        ],
                        db_index=True,
                        default="planned",
                        max_length=10,
                    ),
                ),
                ("started_at", models.DateTimeField(null=True)),
                ("finished_at", models.DateTimeField(null=True)),
                ("round", models.PositiveSmallIntegerField(default=0)),
                ("held", models.BooleanField(default=False)),
                ("dead_end", models.CharField(blank=True, max_length=200)),
                ("due_at", models.BigIntegerField(null=True)),
                ("outage", models.BigIntegerField(default=0)),
                (
                    "group",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="players.clubgroup",
                    ),
                ),
            ],
            options={
                "default_permissions": [],
            },
        ),
        migrations.AddField(
            model_name="entrant",
            name="tournament",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="entrants",
                to="tournaments.tournament",
            ),
        ),
        migrations.CreateModel(
            name="Board",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveSmallIntegerField()),
                ("number", models.PositiveIntegerField()),
                ("result", models.CharField(blank=True, max_length=7)),
                ("plies", models.PositiveSmallIntegerField(null=True)),
                ("typed_on", models.DateField(null=True)),
                ("set_aside", models.BooleanField(default=False)),
                ("waits_until", models.BigIntegerField(null=True)),
                ("ready", models.CharField(blank=True, max_length=5)),
                (
                    "black",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "game",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="board",
                        to="games.game",
                    ),
                ),
                (
                    "white",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="boards",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["round", "number"],
                "default_permissions": [],
            },
        ),
        migrations.CreateModel(
            name="Bye",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveSmallIntegerField()),
                ("points", models.FloatField()),
                (
                    "entrant",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="byes",
                        to="tournaments.entrant",
                    ),
                ),
            ],
            options={
                "default_permissions": [],
                "constraints": [
                    models.UniqueConstraint(fields=("entrant", "round"), name="one_bye_a_round")
                ],
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("deadline", models.DateTimeField(null=True)),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="paired",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "default_permissions": [],
                "constraints": [
                    models.UniqueConstraint(fields=("tournament", "number"), name="paired_once")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(
                fields=("tournament", "player"), name="entered_once"
            ),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(fields=["-created_at", "id"], name="newest_tournaments"),
        ),
        migrations.AddIndex(
            model_name="board",
            index=models.Index(
                condition=models.Q(("result", "")), fields=["tournament"], name="open_boards"
            ),
        ),
        migrations.AddConstraint(
            model_name="board",
            constraint=models.UniqueConstraint(
                fields=("tournament", "round", "number"), name="one_board"
            ),
        ),
        migrations.AddConstraint(
            model_name="board",
            constraint=models.CheckConstraint(
                condition=models.Q(("white", models.F("black")), _negated=True),
                name="two_players_at_a_board",
            ),
        ),
    ]
