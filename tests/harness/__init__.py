"""What tests are built from: a running site, its players, and a clock to move."""

import pytest

pytest.register_assert_rewrite(
    "tests.harness.clients", "tests.harness.served", "tests.harness.site"
)
