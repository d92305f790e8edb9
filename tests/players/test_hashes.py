import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher, identify_hasher

from chessdada import settings as real
from chessdada.players.models import Player
from tests.harness.clients import PASSWORD, submit


@pytest.fixture(autouse=True)
def real_hashers(settings):
    settings.PASSWORD_HASHERS = real.PASSWORD_HASHERS


@pytest.fixture
def tal(site):
    """A member whose hash is of the kind that version 0.1 stored."""
    old = PBKDF2PasswordHasher().encode(PASSWORD, "a salt of twenty-two ch", iterations=1000)
    return Player.objects.create(username="Tal", password=old)


def stored_settings():
    encoded = Player.objects.get().password
    found = identify_hasher(encoded).decode(encoded)
    return [found.get(name) for name in ("variety", "memory_cost", "time_cost", "parallelism")]


def test_a_new_password_is_hashed_by_argon2id_at_owasps_settings(site):
    site.member("Tal")
    assert stored_settings() == ["argon2id", 19 * 1024, 2, 1]


def test_an_old_hash_is_upgraded_as_it_is_used_and_other_devices_stay_signed_in(site, tal, client):
    client.force_login(tal, backend="django.contrib.auth.backends.ModelBackend")
    tablet = {"Cookie": f"sessionid={client.cookies['sessionid'].value}"}
    with site.browser() as laptop:
        for _ in range(2):
            assert submit(laptop, "/sign-in", name="Tal", password=PASSWORD).status_code == 302
        assert stored_settings() == ["argon2id", 19 * 1024, 2, 1]
        assert site.call("GET", "/me", headers=tablet).status_code == 200

        new = dict.fromkeys(("new_password1", "new_password2"), "a quiet rook move")
        submit(laptop, "/password", old_password=PASSWORD, **new)
        assert laptop.get("/api/v1/me").status_code == 200
    assert site.call("GET", "/me", headers=tablet).status_code == 401


def test_an_upgrade_never_undoes_a_change_of_password(tal):
    changed = Player.objects.get()
    changed.set_password("a quiet rook move")
    changed.save()
    assert tal.check_password(PASSWORD)  # This copy was read before the change.
    assert not Player.objects.get().check_password(PASSWORD)
    assert tal.get_session_auth_hash() != Player.objects.get().get_session_auth_hash()
