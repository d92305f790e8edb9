"""Carries word of each change from its writer to every process."""
