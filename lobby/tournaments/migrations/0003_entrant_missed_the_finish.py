from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0002_drop_byes_without_a_round"),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="missed_the_finish",
            field=models.BooleanField(default=False),
        ),
    ]
