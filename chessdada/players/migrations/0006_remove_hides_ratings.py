from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("players", "0005_move_earlier_choices_and_names")]

    operations = [migrations.RemoveField("player", "hides_ratings")]
