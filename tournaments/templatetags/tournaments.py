from django import template

from tournaments import wording

register = template.Library()
register.filter("when", wording.when)
register.filter("stage", wording.stage_of)
register.filter("outcome", wording.outcome_words)
register.filter("deed_words", wording.deed_words)
