"""Routes the ratings app's pages."""

from django.urls import path

from ratings.pages import calculators, explainer, leaderboard, rating_list

urlpatterns = [
    path("ratings", explainer.how_ratings_work, name="ratings"),
    path("calculators", calculators.calculators, name="calculators"),
    path("leaderboard", leaderboard.best_players, name="leaderboard"),
    path("rating-list", rating_list.page, name="rating-list"),
    path("rating-list.csv", rating_list.download, name="rating-list-csv"),
    path("rating-list/embed", rating_list.embed, name="rating-list-embed"),
]
