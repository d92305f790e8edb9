"""How pages write dates, Django's admin included. The short forms are for tables and lists.

Date inputs, CSV and the API do not use these, and keep to ISO 8601.
"""

DATE_FORMAT = "j F Y"
DATETIME_FORMAT = "j F Y, H:i"
SHORT_DATE_FORMAT = "j M Y"
SHORT_DATETIME_FORMAT = "j M Y, H:i"
