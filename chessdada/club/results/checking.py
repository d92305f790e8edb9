"""Turns results as they were written into games between members, or says what is in the way."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache, partial
from typing import TypeVar

from chessdada.club.erasing.erased_names import ErasedIndex
from chessdada.club.people import Account
from chessdada.club.questions import Answers, Question
from chessdada.club.results import pgn, repeat_questions, repeats, scores
from chessdada.club.results.dating import Dating
from chessdada.club.results.players import LEAVE_OUT, Players
from chessdada.club.results.repeat_questions import CORRECTED, SAME_GAME
from chessdada.club.results.repeats import Earlier
from chessdada.club.results.written import Written
from chessdada.files import scores as forms
from chessdada.files.problems import Place, Problem
from chessdada.files.sheets import quoted
from chessdada.players.groups import authority
from chessdada.players.names import full_names
from chessdada.refusal import BadMessage, Code, Refusal
from chessdada.web.viewer import Viewer
from chessdada.words import gettext
from games import recording
from games.recording import PlayedGame
from games.rules.terms import Result
from ratings.corrections import MAX_VOIDED

Value = TypeVar("Value")

MAX_PROBLEMS = 1000  # With more, the file as a whole is wrong, and checking stops.


@dataclass
class Checked:
    """Games that can be rated, each with its index among those that were written as its `line`."""

    games: list[PlayedGame] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)  # the ids of games that these correct
    known: int = 0  # games that were played here, or that an answer says are counted already
    notes: list[str] = field(default_factory=list)  # on what is left out
    problems: list[Problem] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)  # about names
    repeats: list[Question] = field(default_factory=list)
    unsettled: list[Place] = field(default_factory=list)  # with a fault, or with a name in doubt

    def obstacles(self) -> list[Problem]:
        """Return the problems, and the questions that are still open."""
        asked = (each for each in (*self.questions, *self.repeats) if each.is_open)
        return [*self.problems, *(each.as_problem() for each in asked)]


def check(
    written: Sequence[Written],
    viewer: Viewer,
    dating: Dating,
    answers: Answers,
    *,
    is_from_a_program: bool = False,
) -> Checked:
    """Check every game. A program is taken at its word about handles, days and results."""
    here = repeats.written_by_this_site(written)
    checked = Checked(known=len(here))
    players = Players(written, viewer, answers, has_handles=is_from_a_program)
    checker = _Checker(checked, viewer, dating, players)
    games = [(line, game) for line, game in enumerate(written) if game.place not in here]
    games = [(line, game) for line, game in games if not _is_left_out(game, checked)]
    checked.problems += dating.settle([game for _, game in games])
    for line, game in games:
        if len(checked.problems) < MAX_PROBLEMS and (played := checker.game(line, game)):
            checked.games.append(played)
    checked.questions = players.questions()
    _add_moves(checked, written, games)
    found = repeats.find(checked.games, written, may_be_misdated=dating.is_order_chosen)
    elsewhere = [game for game in checked.games if game.line not in found.played_here]
    if is_from_a_program:
        found.likely = {
            game.line: earlier
            for game in elsewhere
            if (earlier := found.likely.get(game.line)) and _is_plainly(game, earlier)
        }
    asked = repeat_questions.ask(elsewhere, found.likely, written, viewer, answers)
    said = {line: question.answer for line, question in asked.items()}
    checked.repeats = list(asked.values())
    checked.games = [each for each in elsewhere if said.get(each.line) not in ("", SAME_GAME)]
    checked.replaced = [found.likely[line].id for line in said if said[line] == CORRECTED]
    checked.known += len(found.played_here) + list(said.values()).count(SAME_GAME)
    if len(checked.replaced) > MAX_VOIDED:
        checked.problems.append(
            Problem(gettext("Replace at most %(max_voided)s games at once.", max_voided=MAX_VOIDED))
        )
    return checked


def _add_moves(
    checked: Checked, written: Sequence[Written], games: list[tuple[int, Written]]
) -> None:
    """Give games their moves, or else a problem. Those that were recorded before need neither."""
    if not any(game.movetext for game in written):
        return
    played = {game.line: game for game in checked.games}
    skipped = played.keys() - {game.line for game in repeats.not_recorded(checked.games)}
    in_doubt = set(checked.unsettled)
    wanted = [
        (line, game)
        for line, game in games
        if line not in skipped and (line in played or game.place in in_doubt)
    ]
    main_lines = pgn.main_lines(game for _, game in wanted)
    for line, game in wanted:
        try:
            moves = pgn.checked(game, main_lines[game.movetext])
        except Refusal as refusal:
            if not game.fault:
                checked.problems.append(Problem(refusal.message, game.place, code=refusal.code))
            if played.pop(line, None):
                checked.unsettled.append(game.place)
        else:
            if line in played:
                played[line] = replace(played[line], moves=moves)
    checked.games = list(played.values())
    checked.problems.sort(key=lambda each: each.place or Place(0))


def _is_plainly(game: PlayedGame, earlier: Earlier) -> bool:
    is_counted_then = earlier.source == repeats.TAPPED or earlier.day == game.played_on
    return is_counted_then and earlier.source != repeats.ONLINE and not earlier.differs_from(game)


def _is_left_out(game: Written, checked: Checked) -> bool:
    """Note a line that holds no rated game, and say whether this is one."""
    names = (game.white, game.black)
    is_alone = not all(names) and forms.of_one_side(game.result) is not None
    if game.fault:
        return False
    if (
        any(map(forms.is_bye, names))
        or is_alone
        or (not scores.find(game.result) and forms.is_forfeit(game.result))
    ):
        note = gettext("A forfeit or a bye is no game, so it is left out.")
    elif game.result == scores.UNRATED:
        note = gettext("The file says that it is not to be rated, so it is left out.")
    elif not scores.find(game.result) and scores.is_missing(game.result):
        note = gettext("It has no result, so it is left out.")
    else:
        if game.note:
            checked.notes.append(game.place.before(game.note))
        return False
    checked.notes.append(game.place.before(note))
    return True


class _Checker:
    def __init__(self, checked: Checked, viewer: Viewer, dating: Dating, players: Players) -> None:
        self._checked, self._dating, self._players = checked, dating, players
        self._erased = ErasedIndex()
        self._may_record = cache(partial(authority.may_record, viewer))

    def game(self, line: int, game: Written) -> PlayedGame | None:
        """Return the game, or else note why it cannot be rated."""
        checked, problems = self._checked, len(self._checked.problems)

        def attempt(read: Callable[..., Value], *cells: object) -> Value | None:
            try:
                return read(*cells)
            except Refusal as refusal:
                checked.problems.append(Problem(refusal.message, game.place, code=refusal.code))
                return None

        names = [self._players.name_of(cell) for cell in (game.white, game.black)]
        if any(self._erased.find(name) for name in names if not self._players.is_known(name)):
            checked.notes.append(
                game.place.before(gettext("A player’s account was erased, so it is left out."))
            )
            return None
        white, black = (attempt(self._player, game, side) for side in ("White", "Black"))
        if LEAVE_OUT in (white, black):
            del checked.problems[problems:]
            checked.notes.append(game.place.before(gettext("It is left out, as you asked.")))
            return None
        result = attempt(_result, game)
        day = attempt(self._dating.day, game)
        event = attempt(_text, game.event, "event", recording.MAX_EVENT)
        round = attempt(_text, game.round, "round", recording.MAX_ROUND)
        if not (isinstance(white, Account) and isinstance(black, Account)):
            checked.unsettled.append(game.place)
            return None
        attempt(self._check_pair, white, black)
        if len(checked.problems) > problems:
            checked.unsettled.append(game.place)
            return None
        if not (result and day):
            return None
        return PlayedGame(
            *(white.id, black.id, result, day, event or "", round or ""),
            line=line,
            erased_whites=frozenset(self._erased.find(names[0], white.name, white.full_name)),
            erased_blacks=frozenset(self._erased.find(names[1], black.name, black.full_name)),
        )

    def _player(self, game: Written, side: str) -> Account | str:
        found = self._players.member(game, side)
        if isinstance(found, Account) and not found.is_open:
            raise BadMessage(
                gettext(
                    "%(found)s is suspended. An admin must lift that before their games are rated.",
                    found=found,
                )
            )
        return found

    def _check_pair(self, white: Account, black: Account) -> None:
        if white == black:
            raise BadMessage(gettext("%(white)s cannot play both sides.", white=white))
        if not self._may_record(white.id, black.id):
            raise Refusal(
                Code.FORBIDDEN,
                gettext(
                    "%(white)s and %(black)s share no group of yours.", white=white, black=black
                ),
            )


def _result(game: Written) -> Result:
    if game.fault:
        raise BadMessage(game.fault)
    return scores.read(game.result)


@lru_cache(maxsize=256)
def _text(cell: str, what: str, most: int) -> str:
    if len(cell) > 2 * most or len(" ".join(cell.split())) > most:
        raise BadMessage(
            gettext("%(cell)s is longer than %(most)s characters.", cell=quoted(cell), most=most)
        )
    return full_names.checked(cell, what)
