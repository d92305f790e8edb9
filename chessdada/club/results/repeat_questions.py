"""Words the questions about games that may be counted already, and takes their answers."""

from collections.abc import Mapping, Sequence

from chessdada.club.questions import THE_REST, Answers, Choice, Question, option
from chessdada.club.results import repeats
from chessdada.club.results.repeats import Earlier
from chessdada.club.results.written import Written
from chessdada.files.sheets import quoted
from chessdada.players.groups import authority
from chessdada.players.names.shown_names import ShownNames
from chessdada.web.viewer import Viewer
from chessdada.words import gettext
from games.models import Game
from games.recording import PlayedGame

SAME_GAME, ANOTHER_GAME, CORRECTED = "same", "another", "corrected"
MAX_CORRECTABLE = 10_000  # ids in a query


def ask(
    games: Sequence[PlayedGame],
    likely: Mapping[int, Earlier],
    written: Sequence[Written],
    viewer: Viewer,
    answers: Answers,
) -> dict[int, Question]:
    """Return a question for each game that is like an earlier one, by its `line`."""
    doubtful = [(game, likely[game.line]) for game in games if game.line in likely]
    differing = [earlier for game, earlier in doubtful if earlier.differs_from(game)]
    correctable, questions = _correctable(differing, viewer), {}
    for game, earlier in doubtful:
        text, what = written[game.line], _described(earlier, viewer)
        this = f"{quoted(text.white)} {_as_written(game.result)} {quoted(text.black)}"
        asked = _may_be(this, earlier, what)
        if (game.white, game.black) != (earlier.white, earlier.black):
            if earlier.id not in correctable:
                continue
            players = correctable[earlier.id]
            asked = gettext(
                "%(this)s may be a correction of %(players)s, a game that is recorded already "
                "(%(what)s).",
                this=this,
                players=players,
                what=what,
            )
        key = text.place.key
        question = questions[game.line] = Question(
            f"{key}:game",
            text.place,
            asked,
            f"If it is another game, give {option('again', key)} or --again all. "
            f"To leave it out, give {option('skip', key)} or --skip repeats.",
            [
                Choice(SAME_GAME, gettext("It is the same game, so leave this line out")),
                Choice(ANOTHER_GAME, gettext("It is another game, so rate it too")),
            ],
        )
        if earlier.id in correctable and earlier.differs_from(game):
            question.choices.insert(
                0, Choice(CORRECTED, gettext("The recorded game is wrong, so replace it"))
            )
            question.option += f" To replace the recorded game, give {option('correct', key)}."
        said = answers.get(question.key) or answers.get(f"{THE_REST}:games", "")
        question.answer = question.value_of(said)
    return questions


def _correctable(games: Sequence[Earlier], viewer: Viewer) -> dict[str, str]:
    """Return the players of the recorded games that this organiser may void, by the games' ids."""
    ids = [each.id for each in games if each.source == repeats.RECORDED][:MAX_CORRECTABLE]
    found = Game.objects.seen_by(viewer).filter(id__in=ids, voided=False, board=None)
    names = ShownNames(viewer)
    return {
        game.id: gettext(
            "%(white)s against %(black)s", white=names.of(game.white), black=names.of(game.black)
        )
        for game in found.with_players()
        if authority.may_record(viewer, game.white_id, game.black_id)
    }


def _as_written(result: str) -> str:
    return result.replace("1/2", "½")


def _described(earlier: Earlier, viewer: Viewer) -> str:
    told = [gettext("%(result)s on %(day)s", result=_as_written(earlier.result), day=earlier.day)]
    if earlier.event and viewer.sees_group(earlier.group):
        told.append(quoted(earlier.event))
    if earlier.round:
        told.append(gettext("round %(round)s", round=earlier.round))
    return ", ".join(told)


def _may_be(this: str, earlier: Earlier, what: str) -> str:
    match earlier.source:
        case repeats.RECORDED:
            return gettext(
                "%(this)s may be a game that is recorded already (%(what)s).", this=this, what=what
            )
        case repeats.ONLINE:
            return gettext(
                "%(this)s may be a game that they played on this site (%(what)s).",
                this=this,
                what=what,
            )
        case repeats.TAPPED:
            return gettext(
                "%(this)s may be a result on a tournament’s board, which the tournament will rate "
                "(%(what)s).",
                this=this,
                what=what,
            )
    place = earlier.id
    return gettext(
        "%(this)s may be the game on %(place)s (%(what)s).", this=this, place=place, what=what
    )
