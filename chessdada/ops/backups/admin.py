"""The page where a superuser downloads one."""

from pathlib import Path

from django.core.management import CommandError
from django.http import FileResponse, HttpRequest, HttpResponseBase

from chessdada.db import kept_backups
from chessdada.live.process.serving import process_of
from chessdada.ops.backups.scheduler import BackupScheduler
from chessdada.players import accounts
from chessdada.players.groups import authority
from chessdada.players.groups.visibility import viewer_of
from chessdada.players.models import Player
from chessdada.refusal import BadMessage, Refusal
from chessdada.web.admin import render_admin
from chessdada.words import gettext

BYTES_PER_PIECE = 1024 * 1024


def download(request: HttpRequest) -> HttpResponseBase:
    """Send a new backup, or a kept one, to a superuser who gives their password."""
    authority.check_superuser(viewer_of(request))
    assert isinstance(request.user, Player)
    chosen, fault = request.POST.get("backup", ""), ""
    if request.method == "POST":
        try:
            accounts.confirm_password(request, request.user, request.POST.get("password", ""))
            response = FileResponse(_file(request, chosen).open("rb"), as_attachment=True)
        except (Refusal, CommandError, OSError) as error:
            fault = str(error)
        else:
            response.block_size = BYTES_PER_PIECE
            return response
    context = {"backups": kept_backups.stored()[::-1], "fault": fault, "chosen": chosen}
    return render_admin(request, "admin/ops/download.html", gettext("Download a backup"), **context)


def _file(request: HttpRequest, name: str) -> Path:
    """Return the kept backup that has this name, or without a name a new one."""
    if not name:
        process = process_of(request)
        return process.call(process[BackupScheduler].save_now())
    for backup in kept_backups.stored():
        if backup.file.name == name:
            return backup.file
    raise BadMessage(gettext("That backup is no longer kept. Choose another."))
