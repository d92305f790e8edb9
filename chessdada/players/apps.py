"""The players app's configuration."""

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out
from django.db.models.signals import m2m_changed, post_delete


class PlayersConfig(AppConfig):
    name = "chessdada.players"

    def ready(self) -> None:
        # These import models, which Django has only now loaded.
        from django.contrib.auth.models import Group

        from chessdada.players.groups import visibility
        from chessdada.players.models import ClubGroup, Player
        from chessdada.players.sign_in import sign_ins

        user_logged_out.connect(sign_ins.on_sign_out)
        for roles in (Player.groups, Player.user_permissions, Group.permissions):
            m2m_changed.connect(visibility.on_roles_changed, roles.through)
        m2m_changed.connect(visibility.on_roles_changed, ClubGroup.organisers.through)
        post_delete.connect(visibility.on_roles_changed, Group)
