"""Serves the ratings app's pages."""
