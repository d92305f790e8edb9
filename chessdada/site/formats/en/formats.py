"""How pages write dates, Django's admin included. The short forms are for tables and lists.

Date inputs, CSV and the API do not use these, and keep to ISO 8601.
"""

DATE_FORMAT = "j F Y"
DATETIME_FORMAT = "j F Y, H:i"
START_FORMAT = r"l, j F \a\t H:i T"  # when a tournament or a round starts
SHORT_START_FORMAT = "D j M, H:i"
MONTH_DAY_FORMAT = "j F"
SHORT_MONTH_DAY_FORMAT = "j M"
SHORT_DATE_FORMAT = "j M Y"
SHORT_DATETIME_FORMAT = "j M Y, H:i"
