"""The Lichess API, translated to our own verbs. It holds no rule of its own."""
