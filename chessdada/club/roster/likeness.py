"""Finds the accounts whose names are like a roster's, although they are not the same."""

import re
from collections.abc import Hashable, Iterator
from functools import cached_property

from chessdada.club.people import Account, People
from chessdada.files.encodings import OFFERED
from chessdada.players.names import full_names

MIN_LETTERS_FOR_A_TYPO = 8


class Likeness:
    def __init__(self, people: People) -> None:
        self._people = people

    def anywhere(self, name: str) -> list[Account]:
        """Return those who have the name in any order, with other accents, or garbled."""
        garbled = (each for key in _saved_forms(name) for each in self._by_saved_form.get(key, ()))
        return list(dict.fromkeys([*self._people.called(name), *garbled]))

    def nearly(self, name: str) -> list[Account]:
        """Return those whose name differs by one letter, or lacks or adds some of its words.

        Many people differ so little, so this counts only within a group.
        """
        words = full_names.folded(name).split()
        keys = [*_near_forms(words), ("alone" if words[1:] else "first", *words[:1])]
        return list(dict.fromkeys(each for key in keys for each in self._by_near_form.get(key, ())))

    @cached_property
    def _by_saved_form(self) -> dict[Hashable, list[Account]]:
        return self._people.index(lambda account: _saved_forms(account.full_name))

    @cached_property
    def _by_near_form(self) -> dict[Hashable, list[Account]]:
        def keys(account: Account) -> list[Hashable]:
            words = full_names.folded(account.listed_name).split()
            return [*_near_forms(words), ("first" if words[1:] else "alone", *words[:1])]

        return self._people.index(keys)


def is_better(new: str, old: str) -> bool:
    """Say whether a person's name should give way to another spelling of it.

    It does not if that only leaves out words or accents, or has the words in another order.
    """
    if new.casefold() != old.casefold() and _saved_forms(new) & _saved_forms(old):
        return "?" not in new
    news, olds = (set(full_names.in_any_order(each).split()) for each in (new, old))
    return not news <= olds or (old.isascii() and not new.isascii())


def _saved_forms(name: str) -> set[bytes]:
    """Return the bytes that a name may have been read from. A garbled name shares one of them."""
    if name.isascii() and "?" not in name:
        return set()
    forms = {name.encode(encoding, "replace") for encoding in ("utf-8", "ascii", *OFFERED)}
    return {form for form in forms if re.search(rb"[A-Za-z\x80-\xff]", form)}


def _near_forms(words: list[str]) -> Iterator[Hashable]:
    """Yield a name without its middle words, and without each of its letters in turn."""
    letters = " ".join(words)
    if words[1:]:
        yield "ends", words[0], words[-1]
    if len(letters) >= MIN_LETTERS_FOR_A_TYPO and not re.search(r"\d", letters):
        yield from (letters[:at] + letters[at + 1 :] for at in range(len(letters) + 1))
