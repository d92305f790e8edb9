"""The changes to daily games that are published on the change feed."""

from chessdada.live.changes import TopicKind

# A player's daily games, and the offers by them or to them. The key is the player's id.
DAILY = TopicKind("daily")
