"""Names keep their letters, whichever encoding a list was saved in."""

import random
from collections import Counter

import pytest
from django.core.management import CommandError

from chessdada.files import tables
from tests.club.imports.test_roster import accounts
from tests.club.organising import confirm, send, upload, words

NAMES = {
    "English": (
        "Oliver Amelia Jack Isla Harry Ava Noah Ruby Leo Grace Oscar Poppy Aisha Tom",
        "Smith Jones Taylor Brown Wilson Evans Wood Hall Marsh Dunn Patel Clarke Wright",
    ),
    "German": (
        "Jürgen Jörg Lena Björn Käthe Uwe Günther Anna Sören Paul",
        "Müller Schröder Weiß Bäcker Krüger Fischer Groß Köhler Wagner Jäger",
    ),
    "French": (
        "Léa Chloé Maëlle François Hélène Noël Anaïs Jérôme Inès Paul",
        "Lefèvre Dubois Côté Bézier Moreau Lemaître Girard Pérez Rivière Faure",
    ),
    "Spanish": (
        "José María Íñigo Lucía Begoña Raúl Carmen Andrés Pablo Sofía",
        "Muñoz García Núñez Peña López Ibáñez Ruiz Martín Castaño Díaz",
    ),
    "Portuguese": (
        "João Inês Conceição Tomás Luís Ana Sebastião Rui",
        "Gonçalves Simões Araújo Magalhães Silva Brandão Costa Sá",
    ),
    "Nordic": (
        "Søren Åsa Bjørn Märta Øystein Lars Håkon Ida",
        "Sørensen Åberg Jørgensen Lindström Næss Berg Ødegård Mäkinen",
    ),
    "Polish": (
        "Łucja Michał Paweł Małgorzata Zofia Błażej Jan Bożena Kacper Radosław",
        "Wójcik Dąbrowski Woźniak Zając Jabłoński Nowak Kamińska Król Szymański Stępień",
    ),
    "Czech": (
        "Jiří Tomáš Eliška Ondřej Zdeněk Kateřina Petr Matěj Lucie Věra",
        "Dvořák Černý Němec Procházka Růžička Novák Kučera Šťastný Beneš Krejčí",
    ),
    "Russian": ("Иван Пётр Анна Ольга Юрий Мария", "Иванов Петров Смирнов Кузнецов Орлов Зайцев"),
}
WESTERN = ["German", "French", "Spanish", "Portuguese", "Nordic"]


def name(chance, language):
    return " ".join(chance.choice(part.split()) for part in NAMES[language])


def as_file(chance, names):
    """Return the names as a class list, or as results in which some games are drawn."""
    chance.shuffle(names)
    if chance.random() < 0.3:
        scores = ["½-½", *chance.choices(["1-0", "0-1", "½-½"], k=len(names))]
        games = zip(names, reversed(names), scores, strict=False)
        return "Date,White,Black,Result\r\n" + "".join(
            f"14/03/2026,{','.join(each)}\r\n" for each in games
        )
    lines = (f"{each},5B,pupil{number}@example.org\r\n" for number, each in enumerate(names))
    return "Name,Class,Email\r\n" + "".join(lines)


def outcome(text, encoding):
    read = tables.decode(text.encode(encoding))
    is_right = read.text == text.replace("\r", "")
    return "asked" if read.guess.is_in_doubt else "right" if is_right else "misread"


def test_western_files_are_read_rightly():
    chance, outcomes = random.Random(1252), Counter()
    while outcomes.total() < 1000:
        language, size = chance.choice(["English"] * 5 + WESTERN), chance.randint(2, 30)
        names = [name(chance, language) for _ in range(size)]
        names += [name(chance, chance.choice(WESTERN)) for _ in range(chance.randint(0, 2))]
        if not (text := as_file(chance, names)).isascii():
            outcomes[outcome(text, "cp1252")] += 1
    assert outcomes["misread"] <= 2, outcomes
    assert outcomes["asked"] <= 20, outcomes


@pytest.mark.parametrize(
    ("language", "encoding"), [("Polish", "cp1250"), ("Czech", "cp1250"), ("Russian", "cp1251")]
)
def test_eastern_files_are_read_rightly_or_asked_about(language, encoding):
    """Two or three names can be too few: `Kamińska` is as good a word as `Kamiñska`."""
    chance, outcomes = random.Random(1250), Counter()
    for _ in range(200):
        names = [name(chance, language) for _ in range(chance.randint(4, 30))]
        outcomes[outcome(as_file(chance, names).replace("½", "1/2"), encoding)] += 1
    assert outcomes["misread"] == 0, outcomes
    assert outcomes["right"] > 150, outcomes


def test_the_preview_shows_the_names_in_each_encoding_and_takes_another(admin):
    preview = upload(admin, "/roster", "Name\nTom Hall\nBegoña Hall\nAva Wood".encode("mac-roman"))
    assert "Begoña Mac Roman" in words(preview)
    assert "Bego–a Windows-1252" in words(preview)
    confirm(admin, send(admin, preview, encoding="mac-roman"))
    assert accounts()[1] == ("BegonaH", "Begoña Hall", 1200)


def test_the_command_takes_an_encoding(importing):
    saved = "Name\nİpek Doğan".encode("cp1254")
    with pytest.raises(CommandError, match="no encoding called 'rot13'"):
        importing("players", saved, "--encoding", "rot13")
    with pytest.raises(CommandError, match=r"Line 2: .* not valid UTF-8"):
        importing("players", saved, "--encoding", "utf8")
    assert "read as Windows-1254" in importing("players", saved, "--encoding", "Windows-1254")
    assert accounts() == [("IpekD", "İpek Doğan", 1200)]


def test_a_doubtful_encoding_is_asked_about(admin, importing):
    saved = "Name,Class\nTom Hall,5B\nAva Wood,5B\nLeo Marsh,5B\nJan Jabłoński,5B\nAl Wu,5B".encode(
        "cp1250"
    )
    with pytest.raises(CommandError, match="--encoding windows-1252 or --encoding windows-1250"):
        importing("players", saved)
    asked = confirm(admin, upload(admin, "/roster", saved))
    assert ("Which spelling is right?" in asked.text, accounts()) == (True, [])
    confirm(admin, send(admin, asked, encoding="cp1250"))
    assert "Jabłoński" in str(accounts())
