import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0002_version_0_2"),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="audience",
            field=models.CharField(
                blank=True,
                choices=[
                    ("school", "A school, or any group of children"),
                    ("club", "A club"),
                    ("public", "The public"),
                ],
                max_length=10,
                verbose_name="who the site is for",
            ),
        ),
        migrations.AddField(
            model_name="club",
            name="awaits_review",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="club",
            name="closed_unasked",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="club",
            name="member_tokens",
            field=models.BooleanField(
                default=True, verbose_name="members may have tokens and bots"
            ),
        ),
        migrations.AddField(
            model_name="club",
            name="phrases_only",
            field=models.BooleanField(
                default=False, verbose_name="chat has only ready-made phrases"
            ),
        ),
        migrations.AddField(
            model_name="club",
            name="strangers_read_chat",
            field=models.BooleanField(
                default=True, verbose_name="visitors and guests may read chat"
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="self_registered",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="shut_out",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="slip_expires_on",
            field=models.DateField(editable=False, null=True),
        ),
        migrations.CreateModel(
            name="ErasedName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64)),
                ("is_scrubbed", models.BooleanField(default=False)),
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
    ]
