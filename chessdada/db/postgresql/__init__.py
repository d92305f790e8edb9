"""Our database backend for PostgreSQL, which Django loads from `base`."""
