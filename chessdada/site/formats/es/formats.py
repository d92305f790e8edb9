"""How Spanish pages write dates. The English formats say what each is for."""

DATE_FORMAT = r"j \d\e F \d\e Y"
DATETIME_FORMAT = r"j \d\e F \d\e Y, H:i"
START_FORMAT = r"l, j \d\e F, H:i T"
SHORT_START_FORMAT = "D j M, H:i"
SHORT_MONTH_DAY_FORMAT = "j M"
SHORT_DATE_FORMAT = "d/m/Y"
SHORT_DATETIME_FORMAT = "d/m/Y, H:i"
