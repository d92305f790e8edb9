"""The admin's pages about fair play."""
