"""Makes and restores backups. Each is a SQLite file, whichever database the site runs on.

A backup records its own migrations, so one from an older version is upgraded as it is restored.
"""
