from django.utils.html import strip_tags

from ratings import elo


def words(site):
    return " ".join(strip_tags(site.page("/ratings").text.replace("<t", " <t")).split())


def test_the_page_has_the_gaps_the_examples_the_bands_and_the_floor(site):
    page = words(site)
    for fact in [
        "0 50% +16 0 −16 50 57% +14 −2 −18 100 64% +12 −4 −20 200 76% +8 −8 −24",
        "400 91% +3 −13 −29 800 99% 0 −16 −32",
        "1200? → 1230? 40 × (1 − 0.240) = +30.4 ≈ +30",
        "1400 → 1376 32 × (0 − 0.760) = −24.3 ≈ −24",
        "Learning (green) up to 1199 Club beginner (blue) 1200–1499",
        "Expert (red) from 2100",
        "A player on 105 who is due −16 gets −5",
        "you have 120 seconds to return",
    ]:
        assert fact in page


def test_its_numbers_follow_the_code_that_rates_games(site, monkeypatch):
    monkeypatch.setattr(elo, "K_PROVISIONAL", 60)
    assert "1200? → 1230? 60 × (1 − 0.500) = +30.0" in words(site)
