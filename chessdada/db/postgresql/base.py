"""Extends Django's PostgreSQL backend with session timeouts, health checks and clearer errors."""

from typing import Any, ClassVar, Self
from weakref import WeakSet

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import PoolTimeout

from chessdada.db.engines import configure_postgresql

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
    """Django's PostgreSQL connection, with one more setting: `TIMEOUTS`."""

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """Return a working connection. If the pool hands out a dead one, replace all that are dead.

        This stands in for `CONN_HEALTH_CHECKS`. With that, the pool tries its connections one by
        one and sleeps longer after each, so after a restart it can time out on a healthy database.
        """
        connection = self._connect(conn_params)
        if self.pool:
            try:
                self.pool.check_connection(connection)
            except psycopg.Error:
                self.pool.putconn(connection)
                self.pool.check()
                return self._connect(conn_params)
        return connection

    def _connect(self, conn_params: dict[str, Any]) -> Any:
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
            configure_postgresql(self.connection, self.settings_dict["TIMEOUTS"])
            _with_timeouts.add(self.connection)
