"""Whose address the site goes by, when a proxy stands in front of it."""

from tests.club.organising import words
from tests.harness.clients import PASSWORD


def sign_in(site, password, address):
    typed = {"name": "Tal", "password": password}
    return site.call("POST", "/sessions", json=typed, headers={"X-Forwarded-For": address})


def test_behind_a_proxy_on_loopback_wrong_passwords_lock_out_only_whoever_typed_them(
    site, admin, limits_on
):
    site.member("Tal")
    for _ in range(10):
        sign_in(site, "a guess", "198.51.100.9, 203.0.113.7")
    assert sign_in(site, PASSWORD, "203.0.113.7").status_code == 429
    assert sign_in(site, PASSWORD, "2001:db8::8").status_code == 200
    assert "proxy" not in words(admin.get("/admin/"))


def test_a_site_that_listens_beyond_loopback_believes_no_header_unless_it_is_told_to(migrated):
    site = migrated()
    site.run(
        "createsuperuser", "--noinput", "--username", "admin", DJANGO_SUPERUSER_PASSWORD=PASSWORD
    )
    site.start("serve", "--host", "0.0.0.0", "--port", str(site.port))
    headers = site.sign_in("admin").cookie | {"X-Forwarded-For": "203.0.113.7"}
    dashboard = words(site.http.get(f"{site.url}/admin/", headers=headers))
    assert "A request from 127.0.0.1 had the header X-Forwarded-For" in dashboard


def test_the_dashboard_names_a_forwarded_header_that_is_not_believed(site, admin):
    site.call("GET", "/rooms", headers={"X-Real-IP": "203.0.113.7"})
    said = words(admin.get("/admin/"))
    assert "A request from 127.0.0.1 had the header X-Real-IP" in said
    assert "have it send X-Forwarded-For" in said
