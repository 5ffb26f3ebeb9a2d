from games.web.labels import typeset


def test_a_line_breaks_between_words_and_never_inside_a_number_or_before_its_punctuation():
    typeset_text = typeset("Qui, en 1986, « déverse » 1 200 000 litres ?")
    assert typeset_text.replace("\N{NO-BREAK SPACE}", "_") == "Qui, en 1986, «_déverse_» 1_200_000 litres_?"
