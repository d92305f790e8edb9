"""The class of the connections in the pages' pool."""

from typing import Any, ClassVar, Self

import psycopg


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
