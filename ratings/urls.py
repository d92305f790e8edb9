"""Routes the ratings app's pages."""

from django.urls import path

from ratings.pages import calculators, explainer, leaderboard, notices

urlpatterns = [
    path("ratings", explainer.how_ratings_work, name="ratings"),
    path("calculators", calculators.calculators, name="calculators"),
    path("leaderboard", leaderboard.best_players, name="leaderboard"),
    path("notices/read", notices.read_notices, name="notices-read"),
]
