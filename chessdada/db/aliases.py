"""The names of our entries in `DATABASES`, besides Django's `default`."""

# The site's database as the event loop's threads use it: with short timeouts, and no pool.
LIVE = "live"
# The SQLite database in which a backup is put together or checked.
BACKUP = "backup"
