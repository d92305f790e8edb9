"""The site's own settings: who is let in, and its logo."""
