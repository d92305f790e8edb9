"""The rating calculators, which work in fractions and turn only their answers into floats."""
