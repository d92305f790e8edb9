"""The name under which version 0.1 offered `chessdada.refusal`."""

from chessdada.refusal import BadMessage, Code, NotSignedIn, Refusal, Unavailable

__all__ = ["BadMessage", "Code", "NotSignedIn", "Refusal", "Unavailable"]
