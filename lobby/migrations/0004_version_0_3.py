from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lobby", "0003_version_0_2"),
    ]

    operations = [
        migrations.AddField(
            model_name="mute",
            name="by_organiser",
            field=models.BooleanField(default=False),
        ),
    ]
