"""The changes to players and to the club that are published on the change feed."""

from chessdada.live.feed.changes import TopicKind

# A player's name, rating and band, and whether they are online. The key is the player's id.
PLAYER = TopicKind("player")
# A player has a new name. The key is the player's id, a slash and the old name.
RENAME = TopicKind("rename")
# Who shares a name may have changed: there is a new handle or full name. It has no key.
NAMES = TopicKind("names")
# One of a player's sign-ins or tokens has ended. The key is the player's id.
SIGN_INS = TopicKind("sign-ins")
# What a player may see: their groups or their roles. The key is the player's id, or none for all.
ACCESS = TopicKind("access")
# The club's settings, or a room's. It has no key.
SETTINGS = TopicKind("settings")
