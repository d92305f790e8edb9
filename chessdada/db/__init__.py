"""Access to the database beyond what the ORM offers."""
