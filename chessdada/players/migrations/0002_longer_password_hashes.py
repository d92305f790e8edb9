from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="player",
            name="password",
            field=models.CharField(max_length=256, verbose_name="password"),
        ),
    ]
