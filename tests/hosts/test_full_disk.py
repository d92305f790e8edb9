import logging
from unittest.mock import Mock

from django.db import OperationalError
from django.db.backends.base.base import BaseDatabaseWrapper


def test_the_end_of_an_outage_is_logged_once_when_it_is_stored(site, caplog, monkeypatch):
    def logged():
        return [line for line in caplog.messages if line.startswith("Back after")]

    caplog.set_level(logging.INFO)
    with monkeypatch.context() as patch:
        full = OperationalError("database or disk is full")
        patch.setattr(BaseDatabaseWrapper, "commit", Mock(side_effect=full))
        site.process.call(site.process.renew())  # A beat may have been under way.
        for _ in range(5):
            site.freeze(5)
            assert not site.process.call(site.process.renew())
        assert logged() == []
    while not site.process.call(site.process.renew()):
        pass
    site.wait(5)
    assert logged() == ["Back after 25.0 s out of service; no clock ran."]
