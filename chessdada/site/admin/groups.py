"""Groups of permissions in the admin."""

from django.contrib.auth import admin
from django.contrib.auth.models import Group

from chessdada.web.admin_editing import EditingAdmin


class GroupAdmin(EditingAdmin[Group], admin.GroupAdmin):
    """Django's pages for groups, which save and delete as our others do."""
