"""Puts Django's permissions back quickly each time a test's database is emptied.

Django works them out again from the models, which takes longer than many of the tests do.
"""

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Permission
from django.contrib.contenttypes.management import create_contenttypes
from django.contrib.contenttypes.models import ContentType
from django.db.models.signals import post_migrate


def keep():
    """Remember the rows that a newly migrated database has, and restore those from now on."""
    rows = {model: list(model.objects.all()) for model in (ContentType, Permission)}

    def restore(**_):
        for model, kept in rows.items():
            model.objects.bulk_create(kept, ignore_conflicts=True)

    post_migrate.disconnect(create_contenttypes)
    post_migrate.disconnect(dispatch_uid=f"{create_permissions.__module__}.create_permissions")
    first_app = next(app for app in apps.get_app_configs() if app.models_module)
    post_migrate.connect(restore, first_app, weak=False)
