"""The dashboard's panel about backups, and the page where a superuser downloads the latest."""

import socket
from datetime import datetime

from django.conf import settings
from django.http import FileResponse, HttpRequest, HttpResponseBase
from django.template.loader import render_to_string
from django.views.decorators.debug import sensitive_post_parameters

from chessdada.db import kept_backups
from chessdada.ops.models import BackupStatus
from chessdada.players import accounts, authority
from chessdada.players.models import Player
from chessdada.players.visibility import viewer_of
from chessdada.refusal import Refusal
from chessdada.web.admin import render_admin

BYTES_PER_PIECE = 1024 * 1024


def panel(request: HttpRequest) -> str:
    backups, status = kept_backups.stored(), BackupStatus.objects.first() or BackupStatus()
    latest: datetime | None = backups[-1].made_at if backups else None
    is_elsewhere = (
        status.saved_at is not None
        and status.machine != socket.gethostname()
        and (latest is None or status.saved_at - latest > kept_backups.DAY / 2)
    )
    context = {
        "status": status,
        "latest": status.saved_at if is_elsewhere else latest,
        "is_elsewhere": is_elsewhere,
        "count": len(backups),
        "folder": settings.BACKUP_DIR,
    }
    return render_to_string("admin/ops/backups_panel.html", context, request)


@sensitive_post_parameters("password")
def download(request: HttpRequest) -> HttpResponseBase:
    """List the backups, and send the chosen one to a superuser who gives their password."""
    authority.check_superuser(viewer_of(request))
    assert isinstance(request.user, Player)
    backups, fault = kept_backups.stored()[::-1], ""
    if request.method == "POST":
        files = {backup.file.name: backup.file for backup in backups}
        try:
            accounts.confirm_password(request, request.user, request.POST.get("password", ""))
            file = files[request.POST.get("backup") or backups[0].file.name]
            response = FileResponse(file.open("rb"), as_attachment=True)
        except Refusal as refusal:
            fault = refusal.message
        except (LookupError, FileNotFoundError):
            fault = "That backup is no longer kept. Choose another."
        else:
            response.block_size = BYTES_PER_PIECE
            return response
    context = {"backups": backups, "fault": fault, "chosen": request.POST.get("backup")}
    return render_admin(request, "admin/ops/download.html", "Download a backup", **context)
