"""Daily games in the lobby: offers, whose move it is, reminders and their pages."""
