"""A file on its way through a preview, with what the organiser has said about it so far.

The preview's form carries the file and every choice, so that nothing is stored unconfirmed.
"""

from dataclasses import dataclass
from typing import Any

from django.core import signing
from django.http import HttpRequest

from chessdada.club import uploads
from chessdada.files import encodings
from chessdada.files.headings import Meaning
from chessdada.files.layout import Choices, Kind
from chessdada.files.lists import Reading
from chessdada.files.problems import Place, Problem, first_of
from chessdada.files.sheets import shortened
from chessdada.refusal import BadMessage
from chessdada.words import gettext

CARRIED = "carried"
BETWEEN_PLACES = "/"  # Excel allows none in the name of a sheet.
EXAMPLES = 3


class _Bytes:
    """Lets Django's signer take a file as it is."""

    def dumps(self, saved: bytes) -> bytes:
        return saved

    loads = dumps


@dataclass(frozen=True)
class Upload:
    request: HttpRequest
    saved: bytes
    doubts: tuple[str, ...] = ()  # the keys of lines to leave out, besides those in the form

    @classmethod
    def of(cls, request: HttpRequest) -> "Upload":
        """Return the file that was just sent, or the one that a preview has carried."""
        if CARRIED not in request.POST:
            return cls(request, uploads.sent(request))
        try:
            signer = signing.Signer(salt=request.path)
            return cls(request, signer.unsign_object(request.POST[CARRIED], serializer=_Bytes))
        except signing.BadSignature:
            raise BadMessage(
                gettext("That preview cannot be used any more. Start again.")
            ) from None

    @property
    def left_out(self) -> list[str]:
        posted = self.request.POST
        keys = BETWEEN_PLACES.join(posted.getlist("leave_out")).split(BETWEEN_PLACES)
        return (
            [] if "put_back" in posted else list(dict.fromkeys(filter(None, [*keys, *self.doubts])))
        )

    def choices(self, kind: Kind) -> Choices:
        """Return the choices. A column's menu counts only if it was changed from the guess."""
        posted, by_name = self.request.POST, {each.name: each for each in kind.meanings}
        menus = zip(*map(posted.getlist, ("label", "guessed", "holds")), strict=False)
        encoding = posted.get("encoding", "")
        return Choices(
            encoding if encoding in encodings.OFFERED else "",
            posted.getlist("sheet"),
            {
                label: by_name.get(held, Meaning.NOTHING)
                for label, guess, held in menus
                if held != guess
            },
            "headed" in posted,
            self.left_out,
        )

    def by_key(self, field: str) -> dict[str, str]:
        """Return the filled fields that are called `field-KEY`, by their keys."""
        posted, start = self.request.POST, f"{field}-"
        named = {name: str(posted[name]).strip()[:200] for name in posted if name.startswith(start)}
        return {name.removeprefix(start): value for name, value in named.items() if value}

    def context(
        self, kind: Kind, reading: Reading, problems: list[Problem], unsettled: list[Place]
    ) -> dict[str, Any]:
        """Return what `club/reading.html` and `club/preview.html` show."""
        signer = signing.Signer(salt=self.request.path)
        bad = dict.fromkeys([*(each.place for each in problems if each.place), *unsettled])
        return {
            CARRIED: signer.sign_object(self.saved, serializer=_Bytes, compress=True),
            "faults": first_of(list(map(str, problems))),
            "bad_lines": [place.key for place in bad],
            "left_out": self.left_out,
            "hidden_lines": [record.place.key for record in reading.hidden],
            "reading": reading,
            "columns": [
                (each, list(map(shortened, each.sample[:EXAMPLES]))) for each in reading.columns
            ],
            "meanings": (Meaning.NOTHING, *kind.meanings),
            "is_headed": "headed" in self.request.POST,
        }
