from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0002_longer_password_hashes"),
    ]

    operations = [
        migrations.CreateModel(
            name="MailFailure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
                ("cause", models.TextField()),
            ],
            options={
                "default_permissions": [],
            },
        ),
    ]
