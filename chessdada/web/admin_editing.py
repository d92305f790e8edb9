"""The base of every admin that edits records. A page that was left open undoes nobody's changes."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.utils import unquote
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from chessdada.web import previews
from chessdada.web.admin import Record
from chessdada.web.one_line import OneLineField


class ChangesForm(forms.ModelForm[Any]):
    """A form whose `cleaned_data` has only the fields that were changed on the page.

    Django would compare a field with the record as it is now. Here the page carries the values that
    it was drawn with, and a field is compared with those.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._is_editing = self.instance.pk is not None
        for field in self.fields.values():
            field.show_hidden_initial = self._is_editing

    def clean(self) -> dict[str, Any]:
        super().clean()
        if not self._is_editing:
            return self.cleaned_data
        return {
            name: self._merged(name) if self._is_a_set(name) else value
            for name, value in self.cleaned_data.items()
            if name in self.changed_data
        }

    def _is_a_set(self, name: str) -> bool:
        return isinstance(self.fields[name], forms.ModelMultipleChoiceField)

    def _merged(self, name: str) -> list[Any]:
        """Return a set as it is now, with the members that the page added and removed."""
        hidden = self.fields[name].hidden_widget()
        shown = set(hidden.value_from_datadict(self.data, self.files, self[name].html_initial_name))
        chosen = {str(each.pk) for each in self.cleaned_data[name]}
        now = {str(each.pk) for each in getattr(self.instance, name).all()}
        return list((now - (shown - chosen)) | (chosen - shown))


class EditingAdmin(admin.ModelAdmin[Record]):
    """A model admin that saves only what was changed, and deletes only what was previewed."""

    form = ChangesForm
    actions = None  # Django's only one deletes a selection, with no tie to its preview.
    delete_confirmation_template = "admin/delete_previewed.html"

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "name":  # of the club, a room or a role
            kwargs["form_class"] = OneLineField
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def save_model(self, request: HttpRequest, obj: Record, form: Any, change: bool) -> None:
        changed = [each.name for each in obj._meta.fields if each.name in form.cleaned_data]
        obj.save(update_fields=None if obj._state.adding else changed)

    def delete_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        if request.method != "POST":
            previewed = previews.fingerprint(self._deleted_with(request, object_id))
            return super().delete_view(request, object_id, {"previewed": previewed})
        with transaction.atomic():
            try:
                if going := self._deleted_with(request, object_id):
                    previews.check(previews.posted(request), going)
            except previews.Outdated as outdated:
                messages.warning(request, outdated.message)
                return redirect(request.get_full_path())
            return super().delete_view(request, object_id)

    def _deleted_with(self, request: HttpRequest, object_id: str) -> object:
        """Return what deleting a record takes with it, or None if it cannot be deleted."""
        record = self.get_object(request, unquote(object_id))
        if record is None or not self.has_delete_permission(request, record):
            return None
        going, _counts, lacking, protected = self.get_deleted_objects([record], request)
        return None if lacking or protected else going
