"""Keeps `chessdada.wire.refusal` importable, as version 0.1 promised."""
