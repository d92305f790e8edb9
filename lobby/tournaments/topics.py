"""The changes to tournaments that are published on the change feed."""

from chessdada.live.feed.changes import TopicKind

# Anything about a tournament. The key is its id.
TOURNAMENT = TopicKind("tournament")
# A tournament has been set up, renamed, started, finished or deleted. The key is its group's id,
# if it has a group.
LISTED = TopicKind("listed")
