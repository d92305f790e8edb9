"""The admin's pages for rooms and chat. Each module registers its own."""

from chessdada.web.admin import register_modules

register_modules(__name__)
