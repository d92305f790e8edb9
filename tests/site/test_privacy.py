"""What is private stays off the lobby, off others' profiles and out of the admin's records."""

import re
from smtplib import SMTPDataError

import pytest

from chessdada.players import mail
from chessdada.players.models import MailFailure
from lobby.models import Room
from ratings.corrections import Grounds, Void
from tests.club.organising import enrol, group_called
from tests.daily.games import DailyGame
from tests.harness.clients import FOOLS_MATE, Match


def test_recent_results_leave_out_private_games_invitations_and_rematches(site):
    ann, bob = site.member("Ann"), site.member("Bob")
    listed = site.match(ann, bob).play(FOOLS_MATE)
    listed.white.ask("table.rematch", game=listed.id)
    rematch = listed.black.ask("table.rematch", game=listed.id)["game"]
    Match.at(rematch, listed.black, listed.white).play(FOOLS_MATE)
    site.match(ann, bob, private=True).play(FOOLS_MATE)
    site.match(ann, bob, invite="Bob").play(FOOLS_MATE)
    DailyGame(ann, bob).play(FOOLS_MATE)
    assert set(re.findall(r"/games/(\w{16})", site.page("/").text)) == {listed.id}


def test_a_hidden_games_change_is_shown_without_its_opponent(site):
    for name, group in (("Lucja", "5B"), ("OliverS", "5B"), ("Zoe", "6C")):
        enrol(name, "", group)
    Room.objects.create(slug="5b", name="5B", group=group_called("5B"))
    lucja, oliver, zoe = map(site.sign_in, ("Lucja", "OliverS", "Zoe"))
    site.adjust(oliver, 1537)
    match = site.match(oliver, lucja, room="5b").play(FOOLS_MATE)
    Void(match.id).apply(Grounds("admin", "A slip", "OliverS had to leave"))
    for path in ("/players/Lucja", *(f"/api/v1/players/Lucja/history{x}" for x in ("", ".csv"))):
        hidden, shown = (
            site.http.get(site.url + path, headers=x.cookie).text for x in (zoe, lucja)
        )
        assert [bool(re.search(r"OliverS|[^.\w]1537\W", text)) for text in (hidden, shown)] == [
            False,
            True,
        ]
        assert "1235" in hidden


@pytest.mark.parametrize(
    "quoted", ["<ada.lind@example.org>:", '"ada lind"@example.org', "?to=ada.lind%40example.org"]
)
def test_a_mail_servers_answer_is_stored_without_the_address(db, quoted):
    mail.note_outcome(SMTPDataError(554, f"5.7.1 {quoted} Rejected as spam".encode()))
    cause = "The mail server answered: 554 5.7.1 [address] Rejected as spam"
    assert MailFailure.objects.get().cause == cause
