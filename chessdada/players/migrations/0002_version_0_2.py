import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Logo",
            fields=[
                ("size", models.PositiveSmallIntegerField(primary_key=True, serialize=False)),
                ("png", models.BinaryField()),
            ],
            options={
                "default_permissions": [],
            },
        ),
        migrations.CreateModel(
            name="MailFailure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
                ("cause", models.TextField()),
            ],
            options={
                "default_permissions": [],
            },
        ),
        migrations.AlterModelOptions(
            name="player",
            options={"permissions": [("organise", "Can organise the whole site")]},
        ),
        migrations.AddField(
            model_name="club",
            name="logo_version",
            field=models.CharField(blank=True, editable=False, max_length=12),
        ),
        migrations.AddField(
            model_name="club",
            name="members_only",
            field=models.BooleanField(default=False, verbose_name="only members may enter"),
        ),
        migrations.AddField(
            model_name="club",
            name="notice",
            field=models.TextField(blank=True, editable=False),
        ),
        migrations.AddField(
            model_name="club",
            name="real_names",
            field=models.CharField(
                choices=[
                    ("organisers", "Organisers"),
                    ("members", "Members"),
                    ("everyone", "Everyone"),
                ],
                default="organisers",
                max_length=10,
                verbose_name="who sees full names",
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="folded_full_name",
            field=models.TextField(blank=True, editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="full_name",
            field=models.CharField(blank=True, max_length=100),
        ),
        migrations.AddField(
            model_name="player",
            name="has_slip_password",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="named_by_organiser",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="played_on",
            field=models.DateField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="preferences",
            field=models.JSONField(default=dict, editable=False),
        ),
        migrations.AlterField(
            model_name="player",
            name="password",
            field=models.CharField(max_length=256, verbose_name="password"),
        ),
        migrations.CreateModel(
            name="ClubGroup",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(unique=True)),
                ("name", models.CharField(max_length=60)),
                (
                    "organisers",
                    models.ManyToManyField(
                        blank=True, related_name="organised_groups", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "verbose_name": "group",
                "ordering": ["slug"],
                "default_permissions": [],
            },
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("imported", models.BooleanField(default=False)),
                (
                    "group",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="players.clubgroup",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": [],
                "constraints": [
                    models.UniqueConstraint(fields=("group", "player"), name="in_a_group_once")
                ],
            },
        ),
    ]
