from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_schedule_live_games"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="private",
            field=models.BooleanField(default=False),
        ),
    ]
