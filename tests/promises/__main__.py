"""Stores a new site under the name that is given. Its helpers need Django to be set up first."""

import os
import sys

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.promises.store_site import store  # noqa: E402

store(sys.argv[1])
