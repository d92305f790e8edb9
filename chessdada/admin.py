"""Builds the admin site, from the lists of its models, other pages and dashboard panels."""

from axes.models import AccessAttempt
from django.contrib.auth.models import Group

from chessdada.club.admin import accounts, mail, settings
from chessdada.club.admin.bulk import ClubPlayerAdmin
from chessdada.club.pages import about
from chessdada.fair_play.admin import boosting, engine_use
from chessdada.ops.backups import admin as backups
from chessdada.ops.health import admin as health
from chessdada.players.models import Club, Player
from chessdada.site.admin import dashboard
from chessdada.site.admin.games import GameAdmin
from chessdada.site.admin.groups import GroupAdmin
from chessdada.site.admin.sign_ins import FailedSignInAdmin
from chessdada.site.admin_site import AdminSite
from chessdada.web.admin import AdminPage
from games.models import Game
from lobby.admin import chat, reports, rooms
from lobby.models import Line, Report, Room
from lobby.tournaments import voiding
from ratings.admin import correcting, ledger, pool
from ratings.models import Entry

MODEL_ADMINS = {
    Player: ClubPlayerAdmin,
    Game: GameAdmin,
    Entry: ledger.EntryAdmin,
    Report: reports.ReportAdmin,
    Line: chat.LineAdmin,
    Room: rooms.RoomAdmin,
    Club: settings.ClubAdmin,
    Group: GroupAdmin,
    AccessAttempt: FailedSignInAdmin,
}

PLAYER = "players/player/<int:id>"
PAGES = [
    AdminPage("audit/", "audit", dashboard.run_audit, "ratings.view_entry"),
    AdminPage("engine-use/", "engine-use", engine_use.ranking, "ratings.view_entry"),
    AdminPage(f"{PLAYER}/review/", "review", engine_use.ask, "ratings.view_entry"),
    AdminPage(
        f"{PLAYER}/review/<slug:game>/", "reviewed-game", engine_use.one_game, "ratings.view_entry"
    ),
    AdminPage("boosting/", "boosting", boosting.report, "ratings.view_entry"),
    AdminPage(
        "ratings/entry/spreadsheet.csv", "ledger-spreadsheet", ledger.export, "ratings.view_entry"
    ),
    AdminPage("pool/", "pool", pool.health, "ratings.view_entry"),
    AdminPage("void/", "void", voiding.void, correcting.PERMISSION),
    AdminPage("undo/", "undo", correcting.undo, correcting.PERMISSION),
    AdminPage(f"{PLAYER}/adjust/", "adjust", correcting.adjust, correcting.PERMISSION),
    AdminPage(f"{PLAYER}/refund/", "refund", correcting.refund, correcting.PERMISSION),
    AdminPage(f"{PLAYER}/mute/", "mute", chat.mute, "lobby.mute_players"),
    AdminPage(f"{PLAYER}/suspend/", "suspend", accounts.suspend, "players.change_player"),
    AdminPage(f"{PLAYER}/erase/", "erase", accounts.erase, "players.delete_player"),
    AdminPage("lobby/report/<int:id>/close/", "close-report", reports.close, "lobby.change_report"),
    AdminPage("mail/", "mail", mail.page, "players.change_club"),
    AdminPage("about/", "about", about.edit, "players.change_club"),
    AdminPage("health/", "health", health.page, health.PERMISSION),
    AdminPage("backups/", "download-backup", backups.download, "players.change_club"),
]
PANELS = [settings.panel, health.panel, engine_use.panel]

site = AdminSite(PAGES, PANELS)
for model, model_admin in MODEL_ADMINS.items():
    site.register(model, model_admin)
