# Django's English puts the month first, and most readers here would take 01/02 for 1 February.
SHORT_DATE_FORMAT = "j M Y"
SHORT_DATETIME_FORMAT = "j M Y, H:i"
