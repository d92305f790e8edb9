from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0006_complete_earlier_games")]

    operations = [
        migrations.RemoveIndex("game", "unnamed_openings"),
        migrations.AlterField("game", "opening", models.CharField(blank=True, max_length=200)),
    ]
