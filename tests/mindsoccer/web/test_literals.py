from django.template import Context, Engine
from django.utils import translation


def compiled(source):
    return Engine.get_default().from_string(source)


def test_a_kept_translation_follows_the_language():
    template = compiled("{% translate 'Home' %} {% translate 'See' context 'notification' %}")
    for language, words in [("fr", "Accueil Voir"), ("en", "Home See")] * 2:
        with translation.override(language):
            assert template.render(Context()) == words


def test_a_tag_that_reads_or_sets_a_variable_is_rendered_each_time():
    template = compiled(
        "{% url 'games:mode' context %} {% translate 'x'|add:context %} {% url 'menu' as menu %}{{ menu }}"
    )
    for slug in ("duel", "cime"):
        assert template.render(Context({"context": slug})) == f"/quiz/{slug} x{slug} /menu"
