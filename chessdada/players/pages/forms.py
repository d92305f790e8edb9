"""The forms for signing in, registering and editing an account. `accounts` validates them."""

from django import forms
from django.http import QueryDict

from chessdada.players.models import NAME_RULE
from chessdada.words import Text, gettext_lazy

PASSWORD_RULE = gettext_lazy(
    "Use at least 8 characters. Do not choose a common password, or one that you use elsewhere."
)


def _name(help_text: Text = "") -> forms.CharField:
    typing = {"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false"}
    return forms.CharField(
        label=gettext_lazy("Username"),
        help_text=help_text,
        widget=forms.TextInput({**typing, "autofocus": ""}),
    )


def _password(autocomplete: str, help_text: Text = "") -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(
        label=gettext_lazy("Password"), strip=False, help_text=help_text, widget=widget
    )


def shared_computer() -> forms.BooleanField:
    return forms.BooleanField(
        required=False,
        label=gettext_lazy("This is a shared computer"),
        help_text=gettext_lazy("You are signed out when the browser closes."),
    )


class AccountForm(forms.Form):
    """Holds what the two forms share: their field order, and the box for a shared computer."""

    shared = shared_computer()
    field_order = ["name", "password", "email", "shared"]

    def __init__(self, data: QueryDict | None, name: str = "") -> None:
        """`name` is filled in already, as by the code on a slip."""
        super().__init__(data, initial={"name": name}, label_suffix="")
        if name:
            self.fields["password"].widget.attrs["autofocus"] = ""
            del self.fields["name"].widget.attrs["autofocus"]


class SignInForm(AccountForm):
    name = _name()
    password = _password("current-password")


class RegisterForm(AccountForm):
    name = _name(NAME_RULE)
    password = _password("new-password", PASSWORD_RULE)
    email = forms.EmailField(required=False, label=gettext_lazy("Email (optional)"))


class FullNameForm(forms.Form):
    full_name = forms.CharField(
        label=gettext_lazy("Full name"),
        required=False,
        help_text=gettext_lazy("You can leave this empty."),
    )


class EmailForm(forms.Form):
    email = forms.EmailField(
        label=gettext_lazy("Email"),
        required=False,
        help_text=gettext_lazy("You can leave this empty."),
    )
    password = _password(
        "current-password", gettext_lazy("Your password shows that this is really you.")
    )
