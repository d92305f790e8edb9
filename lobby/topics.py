"""The lobby's changes that are published on the change feed."""

from chessdada.live.feed.changes import TopicKind

# Where a player sits, and what they are invited to. The key is the player's id.
SEAT = TopicKind("seat")
# A player's daily games, and the offers by them or to them. The key is the player's id.
DAILY = TopicKind("daily")
# Who is in a room, and its tables and queues. The key is the room's slug.
ROOM = TopicKind("room")
# A room has been limited to another group than before. The key is the room's slug.
ROOM_LIMITED = TopicKind("room-limited")
# A line of chat has been said or deleted. The key is the line's id.
LINE = TopicKind("line")
# Whom a player has blocked. The key is the player's id.
BLOCKS = TopicKind("blocks")
# A game's rematch has started. The key is the first game's id.
REMATCH = TopicKind("rematch")
# How many people watch a game. The key is the game's id.
SPECTATORS = TopicKind("spectators")
# A line or a game has been reported. It has no key.
REPORTS = TopicKind("reports")
# A game that is not private has got its result. It has no key.
RESULTS = TopicKind("results")
