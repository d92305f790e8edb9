"""Extends Django's PostgreSQL backend with session timeouts and clearer connection errors."""

from typing import Any, ClassVar, Self
from weakref import WeakSet

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import PoolTimeout

_with_timeouts = WeakSet[psycopg.Connection[Any]]()


class PooledConnection(psycopg.Connection[Any]):
    """Remembers why the latest attempt to connect failed, which the pool does not pass on."""

    failure: ClassVar[str] = ""

    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Self:
        try:
            connection = super().connect(*args, **kwargs)
        except psycopg.Error as error:
            cls.failure = str(error)
            raise
        cls.failure = ""
        return connection


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, settings_dict: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        if pool := settings_dict["OPTIONS"].get("pool"):
            pool["connection_class"] = PooledConnection
        super().__init__(settings_dict, *args, **kwargs)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """Connect, or raise the database's own error where the pool would report only its wait."""
        try:
            return super().get_new_connection(conn_params)
        except PoolTimeout:
            if not PooledConnection.failure:
                raise
        if "@" in f"{self.settings_dict['HOST']}{self.settings_dict['NAME']}":
            # A bare slash in a password ends the URL's host, so the error could quote the password.
            raise psycopg.OperationalError(
                "the connection failed. In DATABASE_URL, write a password's / as %2F."
            )
        raise psycopg.OperationalError(PooledConnection.failure)

    def init_connection_state(self) -> None:
        """Apply the `TIMEOUTS` setting, once for each connection however often it is borrowed.

        They are not sent as the `options` parameter, which is the admin's to use and which
        PgBouncer refuses.
        """
        super().init_connection_state()
        if self.connection not in _with_timeouts:
            for name, value in self.settings_dict["TIMEOUTS"].items():
                self.connection.execute("SELECT set_config(%s, %s, false)", [name, value])
            _with_timeouts.add(self.connection)
