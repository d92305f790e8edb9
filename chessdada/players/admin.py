"""Signing in to the admin, and the list of failed sign-ins."""

from typing import Any

from axes.admin import AccessAttemptAdmin
from axes.models import AccessAttempt
from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm

from chessdada.players import limits


class SignInForm(AdminAuthenticationForm):
    def clean(self) -> dict[str, Any]:
        with limits.turn_to_hash():
            return super().clean()


admin.site.login_form = SignInForm
admin.site.register(AccessAttempt, AccessAttemptAdmin)
