import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lobby", "0002_first_rooms"),
        ("players", "0002_version_0_2"),
    ]

    operations = [
        migrations.AddField(
            model_name="room",
            name="group",
            field=models.ForeignKey(
                blank=True,
                help_text="Only this group, its organisers and admins see the room, its games and chat.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="rooms",
                to="players.clubgroup",
                verbose_name="limited to",
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="fen",
            field=models.CharField(blank=True, max_length=100),
        ),
    ]
