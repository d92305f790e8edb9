"""Things to do alone: the computer, puzzles and the analysis board. None of them is rated."""
