from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Theme",
            fields=[
                ("name", models.CharField(max_length=40, primary_key=True, serialize=False)),
            ],
        ),
        migrations.CreateModel(
            name="Puzzle",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.BigIntegerField(unique=True)),
                ("fen", models.CharField(max_length=100)),
                ("moves", models.TextField()),
                ("rating", models.PositiveSmallIntegerField()),
                ("themes", models.CharField(max_length=500)),
                ("source", models.URLField(blank=True)),
            ],
            options={
                "indexes": [
                    models.Index(fields=["rating", "key", "themes"], name="puzzles_by_rating")
                ],
            },
        ),
    ]
