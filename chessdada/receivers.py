"""The one list of the functions that receive signals. A signal calls its own in this order."""

from django.apps import apps
from django.contrib.auth.models import Group
from django.contrib.auth.signals import user_logged_out
from django.db.models.signals import m2m_changed, post_delete, post_migrate, post_save

from chessdada.club import report_news, roles
from chessdada.club.seasons import attendance
from chessdada.db.commands import site_opened
from chessdada.live.process.heartbeat import clock_set_back
from chessdada.notifications.push import devices
from chessdada.players.groups import visibility
from chessdada.players.models import ClubGroup, Player
from chessdada.players.sign_in import sign_ins
from chessdada.players.site_settings import in_force
from games import schedule
from games.signals import draw_offer_changed, game_finished, game_started, turn_began
from lobby import handlers, time_set_back
from lobby.daily import turns
from lobby.listings.results import note_result
from lobby.moderation import aborts, reports
from lobby.tables import writing
from lobby.tournaments import results
from lobby.tournaments.models import Board
from ratings import ledger


def connect() -> None:
    game_started.connect(writing.seat_players)
    turn_began.connect(turns.begin)
    draw_offer_changed.connect(turns.tell_of_draw_offer)
    game_finished.connect(ledger.rate_game)
    game_finished.connect(writing.free_seats)
    game_finished.connect(aborts.record)
    game_finished.connect(turns.end)
    game_finished.connect(note_result)
    game_finished.connect(results.score_board)
    post_save.connect(attendance.note_day, Board)

    reports.report_sent.connect(report_news.tell)
    reports.report_closed.connect(report_news.withdraw)

    site_opened.connect(in_force.apply)

    clock_set_back.connect(schedule.shift_times)
    clock_set_back.connect(time_set_back.shift_times)

    user_logged_out.connect(devices.on_sign_out)  # It reads the token, which the next deletes.
    user_logged_out.connect(sign_ins.on_sign_out)
    user_logged_out.connect(handlers.on_sign_out)
    for held in (Player.groups, Player.user_permissions, Group.permissions, ClubGroup.organisers):
        m2m_changed.connect(visibility.on_roles_changed, held.through)
    post_delete.connect(visibility.on_roles_changed, Group)
    # Each app gets its permissions in its own turn of this signal, and `auth` comes after ours.
    post_migrate.connect(roles.create, apps.get_app_config("auth"))
