from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0009_store_moves_in_san"),
        ("players", "0010_languages"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="game",
            name="playing_as_white",
        ),
        migrations.RemoveIndex(
            model_name="game",
            name="playing_as_black",
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("ended_at", None)),
                fields=["white", "ended_at"],
                name="playing_as_white",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("ended_at", None)),
                fields=["black", "ended_at"],
                name="playing_as_black",
            ),
        ),
    ]
