"""Puts a name in the order that federations use."""

PARTICLES = frozenset(
    {"van", "von", "vom", "zu", "zum", "zur", "der", "den", "te", "ten", "ter", "op", "af"}
    | {"de", "des", "du", "la", "le", "da", "das", "do", "dos", "del", "della", "di", "st"}
    | {"al", "el", "bin", "binti", "ibn"}
)
SUFFIXES = frozenset({"jr", "jnr", "sr", "snr", "ii", "iii", "iv"})


def family_first(name: str) -> str:
    """Return a name as "Family, Given", so that `Ada van Lind Jr` gives `van Lind Jr, Ada`.

    The family name starts at the first particle after the first word, and is otherwise the last
    word before any suffix. A single word, or a name that has a comma, is returned as it is.
    """
    words = name.split()
    plain = [word.lower().rstrip(".") for word in words]
    while plain and plain[-1] in SUFFIXES:
        plain.pop()
    if "," in name or len(plain) < 2:
        return name
    last = len(plain) - 1
    start = next((place for place in range(1, last) if plain[place] in PARTICLES), last)
    return f"{' '.join(words[start:])}, {' '.join(words[:start])}"
