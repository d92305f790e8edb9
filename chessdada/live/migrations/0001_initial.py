from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Lease",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("renewed_at", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Outage",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("start", models.BigIntegerField()),
                ("end", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Pulse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.BigIntegerField(null=True)),
                ("leases", models.BigIntegerField(default=0)),
                ("probe", models.BinaryField(default=b"")),
                ("outages", models.BigIntegerField(default=0)),
            ],
        ),
    ]
