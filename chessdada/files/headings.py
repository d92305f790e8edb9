"""Knows what a column's heading means, in English, German, French, Spanish and Dutch.

To teach the site another heading, add it to `HEADINGS`. Letter case, accents, spaces, punctuation
and a plural's `s` make no difference.
"""

import re
from collections.abc import Collection
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from anyascii import anyascii

from chessdada.words import filled, gettext_noop


class Meaning(Enum):
    """What a column holds, in the preview's words."""

    NOTHING = gettext_noop("Not imported")
    # Its neighbours decide whether it is a whole name, or a part of one.
    NAME = gettext_noop("Name")
    FULL_NAME = gettext_noop("Full name")
    FAMILY_FIRST = gettext_noop("Full name, family name first")
    GIVEN = gettext_noop("Given name")
    PREFIX = gettext_noop("Start of the family name")
    FAMILY = gettext_noop("Family name")
    SECOND_FAMILY = gettext_noop("Second family name")
    HANDLE = gettext_noop("Username")
    EMAIL = gettext_noop("Email")
    GROUP = gettext_noop("Group")
    RATING = gettext_noop("Rating")
    GAMES = gettext_noop("Earlier games")
    DATE = gettext_noop("Date")
    WHITE = gettext_noop("White")
    BLACK = gettext_noop("Black")
    RESULT = gettext_noop("Result")
    WHITE_SCORE = gettext_noop("White’s score")
    BLACK_SCORE = gettext_noop("Black’s score")
    WINNER = gettext_noop("Winner")
    EVENT = gettext_noop("Event")
    ROUND = gettext_noop("Round")

    @property
    def label(self) -> str:
        return filled(self.value, {})


def _both_ways(sides: str, things: str) -> str:
    pairs = [(side, thing) for side in sides.split(", ") for thing in things.split(", ")]
    return ", ".join(f"{side} {thing}, {thing} {side}" for side, thing in pairs)


_WHITE = "white, weiß, blanc, blanca, wit, witspeler"
_BLACK = "black, schwarz, noir, negra, zwart, zwartspeler"
_FIRST = "player 1, player a, p1, spieler 1, joueur 1, jugador 1, speler 1, name 1, home, heim"
_SECOND = "player 2, player b, p2, spieler 2, joueur 2, jugador 2, speler 2, name 2, away, gast"
_SCORE = "score, result, res, point, pt, punkte, ergebnis, resultat, resultado, punto, punten"

# Where several columns have one meaning, a heading from an earlier string wins.
HEADINGS: dict[Meaning, tuple[str, ...]] = {
    Meaning.NAME: (
        "name, nom, nombre, naam, nome, spielername, schülername, spelersnaam",
        "player, pupil, student, member, participant, spieler, schüler, teilnehmer, mitglied, "
        "joueur, élève, membre, adhérent, jugador, alumno, socio, participante, speler, leerling, "
        "deelnemer",
        "preferred name, display name",
    ),
    Meaning.FULL_NAME: (
        "full name, real name, first and last name, first last, name and surname, name surname, "
        "vor und nachname, vorname name, vorname nachname, vollständiger name, nom complet, "
        "prénom nom, prénom et nom, nombre completo, nombre y apellido, volledige naam, "
        "voor en achternaam",
    ),
    Meaning.FAMILY_FIRST: (
        "last first, last name first name, surname name, surname forename, surname first name, "
        "name vorname, nachname vorname, nom prénom, nom et prénom, apellidos y nombre, "
        "apellidos nombre, apellido y nombre, apellido nombre, achternaam voornaam",
    ),
    Meaning.GIVEN: (
        "preferred forename, preferred first name, rufname, roepnaam",
        "given name, first name, forename, christian name, name first, fname, vorname, prénom, "
        "nombre de pila, primer nombre, voornaam",
        "first, given",
    ),
    Meaning.PREFIX: ("tussenvoegsel, voorvoegsel, tussenv, tv",),
    Meaning.FAMILY: (
        "preferred surname, preferred last name",
        "family name, last name, surname, name last, lname, nachname, familienname, zuname, "
        "nom de famille, apellido, primer apellido, apellido 1, apellido paterno, achternaam, "
        "familienaam",
        "last, family",
    ),
    Meaning.SECOND_FAMILY: ("segundo apellido, apellido 2, apellido materno",),
    Meaning.HANDLE: (
        "username, user, login, login name, account, account name, nickname, handle, "
        "benutzername, identifiant, pseudo, nom d’utilisateur, usuario, nombre de usuario, "
        "gebruikersnaam",
    ),
    Meaning.EMAIL: (
        "email, mail, email address, mail address, email adresse, adresse email, adresse mail, "
        "courriel, mél, correo, correo electrónico, email adres, mailadres",
    ),
    Meaning.GROUP: (
        "class, form, group, team, section, squad, class name, group name, team name, "
        "section name, tutor group, form group, reg group, registration group, homeroom, klasse, "
        "gruppe, mannschaft, classe, groupe, équipe, clase, grupo, equipo, klas, groep",
        "year group, curso",
    ),
    Meaning.RATING: (
        "rating, elo, elo rating, rtg, rtng, club rating, current rating, starting rating, "
        "start rating, initial rating, opening rating, wertung, wertungszahl, twz, classement",
        "rtgi, eloi, irtg",
        "dwz, nwz, uscf, uschess, us chess, ecf, cfc, knsb, feda, ffe, national rating, "
        "revised standard, standard, regular rating, rtgn, elon, nrtg, grd",
        "fide, frtg, srtng, original standard",
        "rapid, rapide, rápidas, quick",
        "blitz, bullet, online rating",
    ),
    Meaning.GAMES: (
        "games, earlier games, previous games, prior games, games played, played, rated games, "
        "games elsewhere, number of games, no of games, num games, game count, games count, "
        "number of earlier games, partien, parties, partidas, partijen",
    ),
    Meaning.DATE: (
        "date, played on, date played, datum, spieldatum, fecha, speeldatum",
        "day, played, tag, spieltag, jour, día, dag, timestamp",
    ),
    Meaning.WHITE: (_WHITE, _FIRST),
    Meaning.BLACK: (_BLACK, _SECOND),
    Meaning.RESULT: (
        "result, res, outcome, ergebnis, erg, resultat, resultado, uitslag, resultaat",
        "score",
    ),
    Meaning.WHITE_SCORE: (
        _both_ways(f"{_WHITE}, w, {_FIRST}", _SCORE) + ", wr, score 1, result 1, score a",
    ),
    Meaning.BLACK_SCORE: (
        _both_ways(f"{_BLACK}, b, z, {_SECOND}", _SCORE) + ", br, zr, score 2, result 2, score b",
    ),
    Meaning.WINNER: (
        "winner, won by, who won, sieger, gewinner, vainqueur, gagnant, ganador, winnaar",
    ),
    Meaning.EVENT: (
        "event, tournament, competition, event name, tournament name, turnier, wettbewerb, "
        "tournoi, torneo, toernooi, competitie",
    ),
    Meaning.ROUND: (
        "round, rd, rnd, round no, round nr, round number, runde, ronde, ronda, jornada",
    ),
}
# These may stand beside a heading without changing it, as in "Student first name".
FILLERS = (
    "s student pupil player member child participant name legal your what which who is are you in "
    "of the as had with piece game match des der spieler spielers schuler schulers kind kindes du "
    "de l la le joueur eleve enfant partie del el jugador alumno partida van speler leerling partij"
)
# With one of these, a heading is about somebody or something else, as "Parent email" is.
OTHER_SUBJECTS = (
    "parent guardian carer mother father teacher coach contact emergency school club federation "
    "city middle id no nr number code birth dob born title change diff gain peak high highest "
    "performance average avg old previous k rank url expiry expires status type opponent "
    "eltern lehrer verein vereins titel schule geburt nummer naissance titre ecole padre madre "
    "tutor nacimiento titulo colegio ouder vereniging geboorte"
)
# The cells can confirm these meanings, so their headings count among unknown words too.
CONFIRMED_BY_CELLS = {
    *(Meaning.NAME, Meaning.FULL_NAME, Meaning.FAMILY_FIRST, Meaning.GIVEN, Meaning.FAMILY),
    *(Meaning.EMAIL, Meaning.RATING, Meaning.DATE, Meaning.WHITE, Meaning.BLACK, Meaning.RESULT),
}
MAX_WORDS = 12


class Match(NamedTuple):
    meaning: Meaning
    is_sure: bool  # The heading has no unknown word.
    tier: int  # the place of its string in `HEADINGS`


def _words(text: str) -> list[str]:
    """Split a heading into small Latin words, so that `givenName` gives `given` and `name`."""
    return [
        word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+", anyascii(text))
    ]


_KNOWN: dict[str, list[tuple[Meaning, int]]] = {}
for _meaning, _tiers in HEADINGS.items():
    for _tier, _listed in enumerate(_tiers):
        for _spelling in {"".join(_words(each)) for each in _listed.split(", ")}:
            for _plural in ("", "s"):
                _KNOWN.setdefault(_spelling + _plural, []).append((_meaning, _tier))
_FILLERS, _OTHER_SUBJECTS = set(FILLERS.split()), set(OTHER_SUBJECTS.split())


@lru_cache(maxsize=4096)
def match(heading: str, among: frozenset[Meaning] = frozenset(Meaning)) -> Match | None:
    """Return what a heading means, of the meanings that a kind of list can have."""
    bare = re.sub(r"\(.*?\)|\[.*?\]", " ", heading[:100])
    words, bare_words = _words(heading[:100])[:MAX_WORDS], _words(bare)[:MAX_WORDS]
    found = _best(words, among)
    if not (found and found.is_sure) and _OTHER_SUBJECTS.isdisjoint(words):
        return _best(bare_words, among) or found
    return found


def named(text: str, among: Collection[Meaning]) -> Meaning | None:
    """Return the meaning that a person has asked for, by its name or by any of its headings."""
    name = "_".join(_words(text)).upper()
    if name in ("NOTHING", "NONE", "IGNORE", "SKIP"):
        return Meaning.NOTHING
    found = match(text, frozenset((Meaning.NAME, *among)))
    exact = next((each for each in among if each.name == name), None)
    return exact or (found.meaning if found and found.is_sure else None)


def is_known(heading: str) -> bool:
    found = match(heading[:100].strip())
    return found is not None and found.is_sure


def _best(words: list[str], among: frozenset[Meaning]) -> Match | None:
    """Return the meaning of the longest run of words that is a heading."""
    found = []
    for start in range(len(words)):
        for end in range(start + 1, len(words) + 1):
            for meaning, tier in _KNOWN.get("".join(words[start:end]), ()):
                rest = [each for each in (*words[:start], *words[end:]) if each not in _FILLERS]
                if meaning in among and all(_may_stand_beside(meaning, each) for each in rest):
                    tiers = [other for each in rest for _, other in _KNOWN.get(each, ())]
                    is_sure = all(each in _KNOWN for each in rest)
                    order = (not is_sure, start - end, meaning is Meaning.NAME, tier)
                    found.append((order, Match(meaning, is_sure, max([tier, *tiers]))))
    return min(found, key=lambda each: each[0])[1] if found else None


def _may_stand_beside(meaning: Meaning, word: str) -> bool:
    """Say whether a word leaves a heading's meaning as it is. `Elo` does not in `White Elo`."""
    others = {each for each, _ in _KNOWN.get(word, ())} - {meaning}
    return meaning in CONFIRMED_BY_CELLS and word not in _OTHER_SUBJECTS and not others
