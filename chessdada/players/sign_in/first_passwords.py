"""Makes passwords for printed slips, which a child can read and type."""

import re
import secrets

WORDS = """
acorn ant apple arch badge bag bake barn bat beach bead bean bear bee bell bench berry bike bird
boat book boot bowl box bread brick brush bud bus cab cake camel camp cape card cart cat cave chair
chalk chess chip city clap clay cliff clock cloud coat coin cook coral corn crab crane crow cub cup
dance dawn deer desk dice dish dock door dove dream drum duck eagle earth egg elk elm farm fern
field fig film fish flag flute fog fork fox frog frost game gate gem gift glove glue goat gold
goose grape grass green gull hall harp hat hawk hay hedge hen hill hive honey hop horse house hut
ice ink ivy jam jar jazz jelly jet juice jump kayak key king kite kiwi koala lake lamb lamp leaf
lemon lily lime lion log mango map maple mask mat melon milk mint mole moon moss moth mouse mug
nest net note oak oat ocean olive onion otter owl paint panda paper park path pear pen piano pie
pine pizza plant plum pond pony pool puppy quiz raft rain raven red rice ring river road robin rock
roof rook rope rose ruby sail salt sand scarf seal seed shark sheep shell ship shoe silk sky sled
smile snail snow soap sock sofa song soup spoon star stone storm sun swan swim table taxi tea tent
tiger toast torch tower toy train tree truck tulip van vase wagon wall water wave web wheat wheel
wind wing wolf wood wool wren yak yarn zebra zoo
""".split()  # noqa: SIM905
DIGITS = "23456789"  # 0 and 1 are mistaken for letters.
IN_USE = "first_password"  # in the session of a sign-in that used one


def generate() -> str:
    """Return a random password such as `otter-plum-kite-4729`. There are over 2 ** 35."""
    number = "".join(secrets.choice(DIGITS) for _ in range(4))
    return "-".join([*(secrets.choice(WORDS) for _ in range(3)), number])


def is_first_password(password: str) -> bool:
    """Return whether a password has the shape that `generate` gives."""
    match = re.fullmatch(rf"(\w+)-(\w+)-(\w+)-[{DIGITS}]{{4}}", password)
    return match is not None and all(word in WORDS for word in match.groups())
