"""The ratings app's pages."""
