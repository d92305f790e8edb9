"""The admin's pages that need several apps. Each module registers its own."""

from chessdada.web.admin import register_modules

register_modules(__name__)
