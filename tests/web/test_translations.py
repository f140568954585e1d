import re

import pytest

from .strings import ROOT, catalogue, source_strings


@pytest.mark.parametrize("language", ["fr", "da"])
def test_every_string_is_translated_with_its_values_and_none_is_left_over(language):
    translated = catalogue(language)
    assert set(translated) == set(source_strings())
    for english, text in translated.items():
        assert sorted(re.findall(r"%\S{0,12}?s|%", english)) == sorted(re.findall(r"%\S{0,12}?s|%", text)), english
    assert [english for english, text in translated.items() if text == english and len(english) > 8] in (
        [],
        ["Nénette! %(paid)s."],
    )


def test_no_script_shows_words_that_bypass_translation():
    scripts = list((ROOT / "web").rglob("*.js"))
    assert scripts
    for path in scripts:
        code = re.sub(r'(?m)^\s*(//|/\*\*).*|\btn?\(\s*"[^"]*"(,\s*"[^"]*")?', "", path.read_text(encoding="utf-8"))
        words = {text for text in re.findall(r'"([^"\n]*)"', code) if re.fullmatch(r"[A-ZÉ][a-zé]+( \S+)*[.!?]?", text)}
        assert words <= {"Enter", "Android", "Raspberry Pi"}, path.name
