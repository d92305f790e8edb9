"""Django's password hashers, on threads that give way to everything else."""

import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from django.contrib.auth import hashers

AT_ONCE = 2
# An upgraded hash's salt is this, followed by what the player's sessions know them by.
UPGRADED = "upgraded:"


def _give_way() -> None:
    if sys.platform == "linux":  # Elsewhere a priority is the whole process's.
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), 10)


_threads = ThreadPoolExecutor(AT_ONCE, "hasher", _give_way)


class Argon2PasswordHasher(hashers.Argon2PasswordHasher):
    """Argon2id at OWASP's settings, which it rates as strong as PBKDF2 at many times the work."""

    memory_cost = 19 * 1024  # KiB
    time_cost = 2
    parallelism = 1

    def encode(self, password: str, salt: str) -> str:
        return _threads.submit(super().encode, password, salt).result()

    def verify(self, password: str, encoded: str) -> bool:
        return _threads.submit(super().verify, password, encoded).result()


class PBKDF2PasswordHasher(hashers.PBKDF2PasswordHasher):
    """Checks the hashes that version 0.1 stored. Each is upgraded when it is next used."""

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        return _threads.submit(super().encode, password, salt, iterations).result()


def upgraded(password: str, session_hash: str) -> str:
    """Hash a password again in the current way, without ending the player's sessions.

    Django ties a session to a keyed digest of the stored hash, so a new hash would sign out the
    player's other devices. That digest is unique and unguessable, so it can be the new salt. It
    then lasts exactly as long as this password does.
    """
    return hashers.make_password(password, UPGRADED + session_hash)


def kept_session_hash(encoded: str) -> str | None:
    """Return the digest that `upgraded` put in a hash, if it made this one."""
    with suppress(ValueError):  # A guest has no password.
        salt: str = hashers.identify_hasher(encoded).decode(encoded)["salt"]
        if salt.startswith(UPGRADED):
            return salt.removeprefix(UPGRADED)
    return None
