"""The HTTP status of each refusal, for `/api/v1` and for requests that are turned away."""

from chessdada.refusal import Code

STATUSES = {
    Code.NOT_SIGNED_IN: 401,
    Code.FORBIDDEN: 403,
    Code.NOT_FOUND: 404,
    Code.UNRATED: 404,
    Code.NAME_TAKEN: 409,
    Code.NO_PAIRING: 409,
    Code.NOT_NOW: 409,
    Code.HOST_AWAY: 409,
    Code.ALREADY_PLAYING: 409,
    Code.TOO_LARGE: 413,
    Code.BAD_MESSAGE: 422,
    Code.RATE_LIMITED: 429,
    Code.UNAVAILABLE: 503,
}
