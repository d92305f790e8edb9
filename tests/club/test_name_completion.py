"""The names that an organiser's page is offered while one is typed."""

from chessdada.club.pages import name_completion
from tests.club.organising import enrol, organiser


def offered(person, typed):
    url = f"{person.site.url}/organise/names"
    return person.site.http.get(url, params={"typed": typed}, headers=person.cookie).json()["names"]


def test_each_typed_word_must_start_a_word_of_the_name(site, monkeypatch):
    ada, zoe, wang = "Ada Lind (a_l)", "Zoë Smith-Lind (Zed)", "王 伟 (Wei)"
    for handle, name in (("a_l", "Ada Lind"), ("Zed", "Zoë Smith-Lind"), ("Wei", "王 伟")):
        enrol(handle, name)
    arbiter = site.sign_in(organiser("Arbiter").username)
    expected = {
        "": ["Arbiter", ada, wang, zoe],
        "lin": [ada, zoe],
        "LIND, zoe": [zoe],
        "a_": [ada],
        "ze": [zoe],
        zoe: [zoe],
        "王": [wang],
        **{nobody: [] for nobody in ("ind", "ada smith", "汪", "%", "a\0")},
    }
    assert {typed: offered(arbiter, typed) for typed in expected} == expected
    monkeypatch.setattr(name_completion, "MAX_COMPLETIONS", 1)
    assert offered(arbiter, "lin") == [ada]


def test_a_groups_organiser_is_offered_only_its_members(site):
    enrol("AdaL", "Ada Lind", "5B")
    enrol("AdaM", "Ada Moss", "6A")
    teacher = site.sign_in(organiser("Teacher", "5B").username)
    assert offered(teacher, "ada") == ["Ada Lind (AdaL)"]
