"""No subclass of ours overrides or reads a private name that it inherits from Django.

Ruff's SLF rule finds private names on other objects, but allows anything on `self`.
"""

import inspect
import pkgutil
import re
import tomllib
from functools import cache
from importlib import import_module

from django.contrib.sessions.backends import db

from tests.harness.served import PACKAGES, ROOT

RUFF = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["ruff"]["lint"]
DOCUMENTED = set(RUFF["flake8-self"]["ignore-names"])
# As a method, an attribute, a class variable, or a string for `getattr`.
PRIVATE_NAME = re.compile(r"""(?:def |(?:self|cls|\))\.|^ +|attr\(\w+, ")(_[a-z]\w*)""", re.M)
WINDOWS_ONLY = "chessdada.ops.windows"


@cache
def private_names(cls):
    try:
        return set(PRIVATE_NAME.findall(inspect.getsource(cls))) - DOCUMENTED
    except OSError:  # It was made at run time, as a model's `DoesNotExist` is.
        return set()


def private_django_names(cls):
    bases = [base for base in cls.__mro__ if base.__module__.startswith("django.")]
    return {name for base in bases for name in private_names(base) & private_names(cls)}


def our_classes():
    for package in PACKAGES:
        for found in pkgutil.walk_packages([str(ROOT / package)], f"{package}."):
            if found.name != WINDOWS_ONLY and not found.name.endswith("__main__"):
                classes = inspect.getmembers(import_module(found.name), inspect.isclass)
                yield from (cls for _, cls in classes if cls.__module__ == found.name)


def test_no_class_uses_a_private_name_of_djangos():
    used = {cls: names for cls in our_classes() if (names := private_django_names(cls))}
    assert used == {}


def test_an_override_and_an_attribute_would_both_be_found():
    class Prying(db.SessionStore):
        def _validate_session_key(self, key):
            return self._session_cache and self._ours

    assert private_django_names(Prying) == {"_validate_session_key", "_session_cache"}
