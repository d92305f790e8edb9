from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F


def drop_byes_without_a_round(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Delete the byes that were booked before a Swiss was shortened or became another system."""
    byes = apps.get_model("tournaments", "Bye").objects.using(editor.connection.alias)
    byes.exclude(
        entrant__tournament__system="swiss", round__lte=F("entrant__tournament__rounds")
    ).delete()


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0001_initial")]

    operations = [migrations.RunPython(drop_byes_without_a_round, migrations.RunPython.noop)]
