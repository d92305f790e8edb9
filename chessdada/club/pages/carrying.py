"""Lets a preview's form carry what was uploaded, so that nothing is stored unconfirmed."""

from typing import Any

from django.core import signing
from django.http import HttpRequest

from chessdada.refusal import BadMessage

FIELD = "carried"


def signed(request: HttpRequest, value: object) -> str:
    return signing.Signer(salt=request.path).sign_object(value, compress=True)


def posted(request: HttpRequest) -> Any:
    """Return the value that this page had `signed`."""
    try:
        return signing.Signer(salt=request.path).unsign_object(request.POST[FIELD])
    except signing.BadSignature:
        raise BadMessage("That preview is spoilt. Start again.") from None
