import pytest

pytestmark = pytest.mark.django_db  # Every route asks whether the site is closed.


def decoded(client, saved):
    return client.post("/api/v1/calculators/file", saved, "application/octet-stream").json()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("text", ["1500 ½", "1500 ½\n1600 –\n", "1\u00a0500;½\n", "½;w;–"])
def test_a_short_list_keeps_its_half_points_in_any_encoding(client, text, encoding):
    answer = decoded(client, text.encode(encoding))
    assert (answer["text"], answer["guessed"]) == (text, encoding == "cp1252")


def test_a_stray_byte_makes_the_encoding_a_guess_and_the_mark_is_no_part_of_the_text(client):
    answer = decoded(client, b"\xef\xbb\xbf1500 1 Ren\xe9 Roy")
    assert answer == {"text": "1500 1 René Roy", "encoding": "Windows-1252", "guessed": True}
