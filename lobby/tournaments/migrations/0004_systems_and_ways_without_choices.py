from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0003_entrant_missed_the_finish")]

    operations = [
        migrations.AlterField("tournament", "system", models.CharField(max_length=12)),
        migrations.AlterField("tournament", "play", models.CharField(max_length=10)),
    ]
