"""The ratings app's pages."""

from django.urls import path

from ratings.pages import explainer, leaderboard, notices

urlpatterns = [
    path("ratings", explainer.how_ratings_work, name="ratings"),
    path("leaderboard", leaderboard.best_players, name="leaderboard"),
    path("notices/read", notices.read_notices, name="notices-read"),
]
