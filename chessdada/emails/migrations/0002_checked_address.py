"""Notes the address that each subscription was last checked for."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("emails", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="subscription",
            name="checked_address",
            field=models.EmailField(blank=True, max_length=254),
        ),
    ]
