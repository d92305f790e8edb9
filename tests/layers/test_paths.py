"""The paths that models write for themselves lead to their pages."""

import pytest
from django.urls import reverse

from chessdada.players.models import ClubGroup, Player
from games.models import Game


@pytest.mark.parametrize(
    ("model", "field", "page"),
    [(Player, "username", "profile"), (ClubGroup, "slug", "group"), (Game, "id", "game")],
)
def test_a_models_path_is_that_of_its_page(model, field, page):
    key = "Ada4lind5Ada6lin"
    assert model(**{field: key}).get_absolute_url() == reverse(page, args=[key])
