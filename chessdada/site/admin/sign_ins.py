"""Failed sign-ins in the admin."""

from axes.admin import AccessAttemptAdmin


class FailedSignInAdmin(AccessAttemptAdmin):
    """django-axes's list, without its filters, which it does not translate."""

    list_filter = []
