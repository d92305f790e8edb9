"""Roles in the admin. Django calls them groups, but here a group is a class or a team."""

from django.contrib.admin import AdminSite
from django.contrib.auth import admin
from django.contrib.auth.models import Group

from chessdada.web.admin_editing import EditingAdmin
from chessdada.words import gettext_lazy


class GroupAdmin(EditingAdmin[Group], admin.GroupAdmin):
    """Django's pages for groups of permissions, which save and delete as our others do."""

    def __init__(self, model: type[Group], site: AdminSite) -> None:
        # Django takes every title, link and message of these pages from the model's name.
        model._meta.verbose_name, model._meta.verbose_name_plural = (
            gettext_lazy("role"),
            gettext_lazy("roles"),
        )
        super().__init__(model, site)
