"""HTTP routes for becoming a player, signing in, and reading profiles and groups."""

from dataclasses import dataclass

from django.http import HttpRequest
from ninja import Field, Query, Router, Schema

from chessdada.players import accounts, schemas
from chessdada.players.groups import groups
from chessdada.players.groups.visibility import names_of, viewer_of
from chessdada.players.models import Player
from chessdada.players.names import directory
from chessdada.players.sign_in import sign_ins, tokens
from chessdada.players.sign_in.callers import SIGNED_IN, caller, require_player
from chessdada.refusal import Code, Refusal
from chessdada.web.paging import Page, Paging, page_of
from chessdada.words import gettext

MAX_NAMES = 100

router = Router(tags=["players"])


class NewAccount(Schema):
    name: str
    password: str
    email: str | None = None


class Credentials(Schema):
    name: str
    password: str
    shared: bool = Field(False, description="End the session cookie with the browser.")


@dataclass(frozen=True)
class SignIn:
    token: str
    player: schemas.Profile


@dataclass(frozen=True)
class SignedOut:
    ok: bool


@router.post("/guests", response=SignIn)
def become_guest(request: HttpRequest) -> SignIn:
    """Become a guest. A guest who asks again stays the same guest, so a double click is safe."""
    return _sign_in(request, _guest_calling(request) or accounts.create_guest(request))


@router.post("/accounts", response=SignIn)
def register(request: HttpRequest, body: NewAccount) -> SignIn:
    """Open an account. A guest who calls this keeps their rating, history and games."""
    guest = _guest_calling(request)
    player = accounts.register(request, body.name, body.password, body.email or "", guest)
    return _sign_in(request, player)


@router.post("/sessions", response=SignIn)
def sign_in(request: HttpRequest, body: Credentials) -> SignIn:
    caller(request)  # It refuses a forged request.
    player = accounts.authenticate(request, body.name, body.password)
    return _sign_in(request, player, shared=body.shared)


@router.delete("/sessions", response=SignedOut, auth=SIGNED_IN)
def sign_out(request: HttpRequest) -> SignedOut:
    """End this sign-in. It gives up the player's seat, and so loses a game that is under way."""
    sign_ins.sign_out(request)
    return SignedOut(ok=True)


@router.get("/me", response=schemas.Profile, auth=SIGNED_IN)
def me(request: HttpRequest) -> schemas.Profile:
    return schemas.own_profile(require_player(request))


@router.get("/players/{name}", response=schemas.Profile)
def profile(request: HttpRequest, name: str) -> schemas.Profile:
    return schemas.profile(accounts.find(name), viewer_of(request))


@router.get("/names", response=dict[str, str])
def names(request: HttpRequest, of: str = "") -> dict[str, str]:
    """The names that pages show the caller for some handles, which commas separate."""
    shown = names_of(request)
    players = Player.objects.named_any(of.split(",")[:MAX_NAMES])
    return {player.username: shown.of(player) for player in players}


@router.get("/members", response=Page[schemas.Profile])
def members(
    request: HttpRequest, paging: Query[Paging], q: str = "", group: str = ""
) -> Page[schemas.Profile]:
    """Open, registered accounts, by name: with `q` in a name that the caller sees, in a `group`."""
    viewer = viewer_of(request)
    return page_of(
        directory.search(viewer, q, group), paging, lambda row: schemas.profile(row, viewer)
    )


@router.get("/groups", response=Page[schemas.Group])
def list_groups(request: HttpRequest, paging: Query[Paging]) -> Page[schemas.Group]:
    """The groups that the caller is in or organises, each with its number of members."""
    found = groups.with_sizes(groups.seen_by(viewer_of(request)))
    return page_of(found, paging, lambda row: schemas.Group(row.slug, row.name, vars(row)["size"]))


def _guest_calling(request: HttpRequest) -> Player | None:
    player = caller(request)
    if player is not None and not player.guest:
        raise Refusal(Code.FORBIDDEN, gettext("You already have an account. Sign out first."))
    return player


def _sign_in(request: HttpRequest, player: Player, *, shared: bool = False) -> SignIn:
    session_key = None
    if "Authorization" not in request.headers:
        sign_ins.start_session(request, player, shared=shared)
        session_key = request.session.session_key
    return SignIn(tokens.issue(player, session_key=session_key or ""), schemas.own_profile(player))
