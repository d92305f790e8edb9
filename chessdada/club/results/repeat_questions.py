"""Words the questions about games that may be counted already, and takes their answers."""

from collections.abc import Mapping, Sequence

from chessdada.club.people import in_words
from chessdada.club.questions import THE_REST, Answers, Choice, Question, option
from chessdada.club.results import repeats
from chessdada.club.results.repeats import Earlier
from chessdada.club.results.written import Written
from chessdada.files.sheets import quoted
from chessdada.players.groups import authority
from chessdada.players.names.shown_names import ShownNames
from chessdada.web.viewer import Viewer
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
        if (game.white, game.black) != (earlier.white, earlier.black):
            if earlier.id not in correctable:
                continue
            what = f"a correction of {correctable[earlier.id]}, {what}"
        key, result = text.place.key, _as_written(game.result)
        question = questions[game.line] = Question(
            f"{key}:game",
            text.place,
            f"{quoted(text.white)} {result} {quoted(text.black)} may be {what}.",
            f"If it is another game, give {option('again', key)} or --again all. "
            f"To leave it out, give {option('skip', key)} or --skip repeats.",
            [
                Choice(SAME_GAME, "It is the same game, so leave this line out"),
                Choice(ANOTHER_GAME, "It is another game, so rate it too"),
            ],
        )
        if earlier.id in correctable and earlier.differs_from(game):
            question.choices.insert(
                0, Choice(CORRECTED, "The recorded game is wrong, so replace it")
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
        game.id: f"{names.of(game.white)} against {names.of(game.black)}"
        for game in found.with_players()
        if authority.may_record(viewer, game.white_id, game.black_id)
    }


def _as_written(result: str) -> str:
    return result.replace("1/2", "½")


def _described(earlier: Earlier, viewer: Viewer) -> str:
    told = [f"{_as_written(earlier.result)} on {in_words(earlier.day)}"]
    if earlier.event and viewer.sees_group(earlier.group):
        told.append(quoted(earlier.event))
    if earlier.round:
        told.append(f"round {earlier.round}")
    what = {
        repeats.RECORDED: "a game that is recorded already",
        repeats.ONLINE: "a game that they played on this site",
        repeats.TAPPED: "a result on a tournament’s board, which the tournament will rate",
        repeats.LISTED: f"the game on {earlier.id}",
    }
    return f"{what[earlier.source]} ({', '.join(told)})"
