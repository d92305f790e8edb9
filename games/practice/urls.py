"""Routes the practice app's pages."""

from django.urls import path

from games.practice import views

urlpatterns = [
    path("computer", views.computer, name="computer"),
    path("puzzles", views.puzzles, name="puzzles"),
    path("puzzles/next", views.next_puzzle),
    path("analysis", views.analysis, name="analysis"),
    path("editor", views.editor, name="editor"),
]
