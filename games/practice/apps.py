"""Configures the practice app."""

from django.apps import AppConfig


class PracticeConfig(AppConfig):
    """Registers the practice app with Django."""

    name = "games.practice"
