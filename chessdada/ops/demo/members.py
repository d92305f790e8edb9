"""Lists the made-up members of the demo's club."""

from typing import NamedTuple


class Member(NamedTuple):
    """Describes one made-up member."""

    name: str
    strength: int  # This hidden rating decides how well they play.
    brings: tuple[int, int] | None = None  # a rating and a number of games from elsewhere
    keenness: float = 1  # how often they play, relative to the others
    joins: float = 0  # when they join, as a fraction of the demo's months


MEMBERS = (
    Member("ZugzwangZebra", 2450, (2290, 310)),
    Member("OutpostOwl", 2250, (2195, 180)),
    Member("FianchettoFox", 2050, (1985, 140), keenness=1.5),
    Member("TempoTapir", 1950, (1900, 95)),
    Member("SkewerSquid", 1900, (1860, 60)),
    Member("GambitGecko", 1850, (1690, 45), keenness=2),
    Member("LuftLlama", 1700, (1720, 80)),
    Member("BatteryBadger", 1650, (1610, 30)),
    Member("WindmillWombat", 1600, (1575, 12)),
    Member("ForkFerret", 1800, keenness=3.5),
    Member("PinPangolin", 1500, (1530, 25)),
    Member("CastlingCrab", 1500, keenness=2),
    Member("EnPassantEel", 1400, keenness=2),
    Member("RookRaccoon", 1350, (1380, 40)),
    Member("KnightNewt", 1300, keenness=2),
    Member("BishopBison", 1250, keenness=1.5),
    Member("BlitzBeetle", 1200, keenness=2.5),
    Member("PawnPuffin", 1100, keenness=2),
    Member("StalemateStoat", 1050),
    Member("BackRankYak", 1000, (1020, 22)),
    Member("PatzerPanda", 900, keenness=2),
    Member("BlunderBunny", 750, keenness=1.5),
    Member("SleepySloth64", 1150, keenness=0.3),
    Member("SiliconShark", 2500, joins=0.3),
    Member("MisfiledMoose", 1650, (1065, 35), joins=0.2),
    Member("QueensideQuokka", 1450, joins=0.5),
    Member("FileFinch", 1000, joins=0.7),
    Member("RookieRobin", 1300, joins=0.9),
    Member("PointMagpie", 1100, joins=0.4),
    Member("DecoyDuck", 1150, keenness=0.5, joins=0.6),
)
