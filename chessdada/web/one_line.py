"""Cleans a name that is shown in titles, menus and the subjects of emails."""

import re
from typing import Any

from django import forms

# Control characters, and the marks that reverse the direction of whatever text follows them.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class OneLineField(forms.CharField):
    """A text field that turns line breaks into spaces, and drops what is `UNPRINTABLE`."""

    def to_python(self, value: Any) -> str:
        words = (UNPRINTABLE.sub("", word) for word in (super().to_python(value) or "").split())
        return " ".join(filter(None, words))
