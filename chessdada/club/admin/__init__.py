"""The admin's pages for running a club. Each module registers its own."""

from chessdada.web.admin import register_modules

register_modules(__name__)
