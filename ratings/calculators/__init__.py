"""Calculates ratings in exact fractions, and converts only the answers to floats."""
