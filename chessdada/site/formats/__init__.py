"""The formats of dates, which Django looks up by language."""
