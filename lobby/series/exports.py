"""Writes a series' standings as CSV."""

from django.http import StreamingHttpResponse
from django.utils.text import slugify

from chessdada.files.csv_lines import BYTE_ORDER_MARK, csv_line
from chessdada.players.names import full_names
from chessdada.players.schemas import full_name
from chessdada.web.downloads import CSV, download
from chessdada.web.viewer import Viewer
from lobby.series.models import Series
from lobby.series.standings import Table
from lobby.tournaments.rules.fractions import in_decimals

PLACES = 4  # of decimals, where points are to be read again


def as_csv(series: Series, table: Table, viewer: Viewer) -> StreamingHttpResponse:
    """Return the table with a column for each tournament, and then the numbers of those dropped.

    A dropped result is not put in brackets, because a spreadsheet would read that as negative.
    """
    names = (f"{number}. {each.name}" for number, each in enumerate(table.tournaments, 1))
    lines = [csv_line(("rank", "name", "full_name", "points", *names, "dropped"))]
    for row in table.rows:
        who = (row.player.username, full_name(row.player, viewer))
        results = (in_decimals(each.points, PLACES) if each else "" for each in row.results)
        dropped = (str(n) for n, each in enumerate(row.results, 1) if each and not each.counts)
        lines.append(
            csv_line((row.rank, *who, in_decimals(row.points, PLACES), *results, " ".join(dropped)))
        )
    file = f"{slugify(full_names.folded(series.name)) or series.id}.csv"
    return download([BYTE_ORDER_MARK + "".join(lines)], CSV, file)
