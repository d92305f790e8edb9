"""Play on real boards, where the organiser types every result."""

from chessdada.words import gettext, gettext_lazy
from lobby.tournaments.play.base import Way


class OnBoards(Way):
    key, name = "board", gettext_lazy("On real boards")
    about = gettext_lazy("You enter the results.")
    settings = ("guests",)
    is_online = False

    def __str__(self) -> str:
        return gettext("on real boards")
