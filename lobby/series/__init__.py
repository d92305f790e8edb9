"""Series, which add up the results of several tournaments."""
