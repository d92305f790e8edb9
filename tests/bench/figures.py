"""Sums up repeated measurements, and judges them."""

import statistics

misses = []


def percentile(samples, share):
    return sorted(samples)[min(len(samples) - 1, int(share * len(samples)))]


def spread(runs, places=0):
    """The median, with the least and the most."""
    median, least, most = (f"{each(runs):,.{places}f}" for each in (statistics.median, min, max))
    return median if len(runs) == 1 else f"{median} ({least} to {most})"


def ratio(runs, others):
    """Of runs that were made side by side, so each is set against its own neighbour."""
    return statistics.median(one / other for one, other in zip(runs, others, strict=True))


def verdict(what, figure, most, unit="×"):
    outcome = "holds" if figure <= most else "MISSED"
    misses.extend([what] * (figure > most))
    shown = f"{figure:,.0f}" if figure >= 100 else f"{figure:.3g}"
    print(f"  => {what}: {shown}{unit}, against at most {most:.3g}{unit}: {outcome}")
