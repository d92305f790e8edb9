"""Lists the made-up members of the demo's club."""

from typing import NamedTuple


class Member(NamedTuple):
    """Describes one made-up member."""

    name: str
    strength: int  # This hidden rating decides how well they play.
    brings: tuple[int, int] | None = None  # a rating and a number of games from elsewhere
    keenness: float = 1  # how often they play, relative to the others
    joins: float = 0  # when they join, as a fraction of the demo's months
    full_name: str = ""  # Those who have none play only online.

    @property
    def group(self) -> str:
        return "First team" if self.strength >= 1700 else "Juniors" if self.strength <= 1200 else ""


MEMBERS = (
    Member("ZugzwangZebra", 2450, (2290, 310), full_name="Zoë Zebra"),
    Member("OutpostOwl", 2250, (2195, 180), full_name="Olu Owl"),
    Member("FianchettoFox", 2050, (1985, 140), keenness=1.5, full_name="François Fox"),
    Member("TempoTapir", 1950, (1900, 95), full_name="Tomáš Tapir"),
    Member("SkewerSquid", 1900, (1860, 60), full_name="Siobhán Squid"),
    Member("GambitGecko", 1850, (1690, 45), keenness=2, full_name="Grace Gecko"),
    Member("LuftLlama", 1700, (1720, 80), full_name="Łucja Llama"),
    Member("BatteryBadger", 1650, (1610, 30), full_name="Björn Badger"),
    Member("WindmillWombat", 1600, (1575, 12), full_name="Wei Wombat"),
    Member("ForkFerret", 1800, keenness=3.5, full_name="Farah Ferret"),
    Member("PinPangolin", 1500, (1530, 25), full_name="Priya Pangolin"),
    Member("CastlingCrab", 1500, keenness=2, full_name="Çağla Crab"),
    Member("EnPassantEel", 1400, keenness=2, full_name="Émile Eel"),
    Member("RookRaccoon", 1350, (1380, 40), full_name="Ravi Raccoon"),
    Member("KnightNewt", 1300, keenness=2, full_name="Noor Newt"),
    Member("BishopBison", 1250, keenness=1.5, full_name="Bea Bison"),
    Member("BlitzBeetle", 1200, keenness=2.5, full_name="Bruno Beetle"),
    Member("PawnPuffin", 1100, keenness=2, full_name="Pia Puffin"),
    Member("StalemateStoat", 1050, full_name="Søren Stoat"),
    Member("BackRankYak", 1000, (1020, 22), full_name="Yusuf Yak"),
    Member("PatzerPanda", 900, keenness=2, full_name="Paolo Panda"),
    Member("BlunderBunny", 750, keenness=1.5, full_name="Billie Bunny"),
    Member("SleepySloth64", 1150, keenness=0.3),
    Member("SiliconShark", 2500, joins=0.3),
    Member("MisfiledMoose", 1650, (1065, 35), joins=0.2, full_name="Marta Moose"),
    Member("QueensideQuokka", 1450, joins=0.5, full_name="Quinn Quokka"),
    Member("FileFinch", 1000, joins=0.7, full_name="Fen Finch"),
    Member("RookieRobin", 1300, joins=0.9, full_name="Rosa Robin"),
    Member("PointMagpie", 1100, joins=0.4),
    Member("DecoyDuck", 1150, keenness=0.5, joins=0.6),
)
