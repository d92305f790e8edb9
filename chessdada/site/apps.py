"""The site app's configuration."""

from django.apps import AppConfig
from django.contrib.admin import apps as admin


class AdminConfig(admin.AdminConfig):
    default = False
    default_site = "chessdada.site.admin_site.AdminSite"


class SiteConfig(AppConfig):
    default = True
    name = "chessdada.site"
