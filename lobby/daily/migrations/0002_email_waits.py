"""Notes which turns have an email waiting."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("daily", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="turn",
            name="email_waits",
            field=models.BooleanField(default=False),
        ),
        migrations.AddIndex(
            model_name="turn",
            index=models.Index(
                condition=models.Q(("email_waits", True)), fields=["mover"], name="waiting_emails"
            ),
        ),
    ]
