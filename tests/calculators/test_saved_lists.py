import pytest

from chessdada.files import sheets


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("text", ["1500 ½", "1500 ½\n1600 –\n", "1\u00a0500;½\n", "½;w;–"])
def test_a_short_list_keeps_its_half_points_in_any_encoding(text, encoding):
    assert sheets.decode(text.encode(encoding)) == text
