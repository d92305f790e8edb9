"""Maps URLs to the organisers' pages."""

from django.urls import path, re_path

from chessdada.club import own_data
from chessdada.club.pages import (
    about,
    front,
    group,
    group_chat,
    home,
    member,
    name_completion,
    new_results,
    registered,
    results,
    roster,
    setup,
    slips,
    year_end,
)
from games.models import ID

urlpatterns = [
    path("setup", setup.first_admin, name="first-admin"),
    path("about", about.page, name="about"),
    path("account/data", own_data.download_own, name="own-data"),
    path("organise", home.organise, name="organise"),
    path("organise/names", name_completion.complete, name="complete-name"),
    path("organise/notice", front.edit, name="notice"),
    path("organise/registered", registered.review, name="self-registered"),
    path("roster", roster.import_roster, name="roster"),
    path("roster/waiting", roster.settle_waiting, name="waiting-lines"),
    path("slips", slips.new_slips, name="slips"),
    path("groups", home.list_groups, name="groups"),
    path("groups/<slug:slug>", group.manage, name="group"),
    path("groups/<slug:slug>/chat", group_chat.moderate, name="group-chat"),
    path("groups/<slug:slug>/members.csv", group.download, name="group-csv"),
    path("groups/<slug:slug>/year-end", year_end.end_year, name="year-end"),
    path("members/<slug:name>", member.edit, name="edit-member"),
    path("results", results.recorded, name="results"),
    path("results/new", new_results.record, name="new-results"),
    re_path(rf"^results/(?P<id>{ID})/correct$", results.correct, name="correct-result"),
]
