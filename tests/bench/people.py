"""Gives a new site its players. Number n has the token `token-n`, and all have one password."""

import hashlib
import os
import sys

import django

from tests.harness.clients import PASSWORD

# The site's own choice, and what the first release stored.
HASHES = ("default", "pbkdf2_sha256")


def name(number):
    """Scattered over the alphabet, as the players of any one game would be."""
    return hashlib.sha256(str(number).encode()).hexdigest()[:12]


def add(count, hashes):
    from django.contrib.auth.hashers import PBKDF2PasswordHasher, make_password
    from django.core.management import call_command

    from chessdada.players.models import Player, Token

    call_command("migrate", verbosity=0)
    hasher = {"default": "default", "pbkdf2_sha256": PBKDF2PasswordHasher()}[hashes]
    password = make_password(PASSWORD, hasher=hasher)
    players = Player.objects.bulk_create(
        Player(username=name(number), password=password) for number in range(count)
    )
    Token.objects.bulk_create(
        Token(player=player, digest=hashlib.sha256(f"token-{number}".encode()).hexdigest())
        for number, player in enumerate(players)
    )


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "chessdada.settings"
    django.setup()
    add(int(sys.argv[1]), sys.argv[2])
