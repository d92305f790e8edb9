"""Real games and other public data, which are kept beside the checkout and not in it."""

import pytest

from tests.harness.served import ROOT

DATA = ROOT.parent / "shared" / "data"

needs_data = pytest.mark.skipif(
    not DATA.is_dir(), reason="The real data set is not on this machine."
)
