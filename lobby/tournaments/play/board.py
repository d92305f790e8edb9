"""Play on real boards, where the organiser types every result."""

from lobby.tournaments.play.base import Way


class OnBoards(Way):
    key, name = "board", "On real boards"
    about = "You tap in the results."
    settings = ("guests",)
    is_online = False

    def __str__(self) -> str:
        return "on real boards"
