"""What the table view shows, and that all of it fits."""

import pytest
from playwright.sync_api import expect

from ..running import eventually
from .checks import SIZES, check_layout, resize
from .scenes import ABC, LONG_NAMES, first_round, game, show, shown

LANGUAGES = ("en", "fr", "da")
SCENES = (
    *("opening", "chasing", "round paid", "tie-break", "empty pot", "won", "won by the last throw"),
    *("offer", "question", "guess", "tie", "habit", "about to move", "missed", "tokens"),
)
TONES_OF_A_CALL = 5
HAS_ITS_PICTURES = "[...document.images].every((image) => image.complete)"
HEARING = """window.heard = { tones: [], words: [] };
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { heard.tones.push(this.frequency.value); start.call(this, at); };
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [{ localService: true, lang: "en-GB" }];
speechSynthesis.speak = ({ text }) => heard.words.push(text);"""


@pytest.mark.parametrize("language", LANGUAGES)
def test_nothing_is_clipped_overlapped_or_broken_in_any_state_size_or_language(stage, visit, language):
    """The languages take turns, so that each meets every scene and every size, with few players and with many."""
    page = visit(stage, language=language)
    for shift, size in enumerate(SIZES):
        resize(page, size)
        for players in (2, 10):
            for scene in SCENES[(LANGUAGES.index(language) + shift + players) % len(LANGUAGES) :: len(LANGUAGES)]:
                show(stage, scene, page, names=LONG_NAMES[:players])
                check_layout(page, f"{scene}-{players}")


def test_a_picture_that_arrives_late_still_fits(stage, visit):
    page, held = visit(stage, language="fr"), []
    page.route("**/api/pictures/*", lambda route: held.append(route))

    def has_let_the_pictures_in():
        while held:
            held.pop().continue_()
        return page.evaluate(HAS_ITS_PICTURES)

    for size in SIZES:
        resize(page, size)
        for scene in ("question", "guess"):
            show(stage, scene, page, names=LONG_NAMES)
            assert not page.evaluate(HAS_ITS_PICTURES)
            check_layout(page, f"{scene} before its picture")
            eventually(has_let_the_pictures_in)
            check_layout(page, f"{scene} with its picture")


def test_it_shows_what_the_player_in_turn_needs(stage, visit):
    page = visit(stage)
    show(stage, "chasing", page)
    for move in ("532", "643"):
        stage.play(move)
    expect(page.locator(".to-beat .hand")).to_have_attribute("aria-label", "5 3 2")
    expect(page.locator(".to-beat")).to_contain_text("6 tokens are at stake")
    stage.play("555")
    expect(page.locator(".earlier")).to_contain_text("Chloé threw · brelan")
    expect(page.locator(".centre > .contents > .thrown")).to_have_count(0)
    show(stage, "tie-break", page)
    expect(page.locator(".why")).to_contain_text("Tie-break for the worst hand: Anne, Bo, and Chloé")
    for move in ("654", "322"):
        stage.play(move)
    expect(page.locator(".why")).to_contain_text("A tie-break decided the worst hand.")
    show(stage, "empty pot", page)
    expect(page.locator(".pot")).to_be_hidden()
    show(stage, "won", page)
    expect(page.locator(".thrown.won")).to_have_attribute("aria-label", "421")
    told = ["Bo loses.", "Chloé gets €13.75 from Bo and €3.75 from Anne.", "Chloé wins!"]
    expect(page.locator(".prompt, .reckoning, #winner")).to_have_text(told)
    shown(stage.start(game(ABC, ["532", "stand", "532", "532", "654", "643"])), page)
    expect(page.locator(".to-beat .hand")).to_have_attribute("aria-label", "6 4 3")
    shown(stage.start(game(ABC, [*first_round(ABC, "322"), "654", "stand", "532"], pot=1)), page)
    expect(page.locator(".seat.worst .name")).to_have_text("Anne")


def test_a_question_is_heard_and_spoken_or_else_cannot_be_overlooked(stage, visit):
    show(stage, "chasing")
    tapped, untouched = visit(stage, script=HEARING), visit(stage)
    untouched.wait_for_selector(".prompt")
    tapped.tap(".prompt")
    show(stage, "question", tapped, untouched)
    heard = tapped.evaluate("heard")
    assert len(heard["tones"]) == 2 * TONES_OF_A_CALL and heard["words"][-1].endswith("Was that a throw? 6, 5, 4.")
    expect(tapped.locator("#waiting")).to_have_text("1 more throw is waiting.")
    assert tapped.locator(".still img").bounding_box()["width"] > 400
    assert [page.locator("main.unheard").count() for page in (tapped, untouched)] == [0, 1]


def test_french_elides_before_a_name(stage, visit):
    show(stage, "round paid", names=["Bo", "Anne"])
    expect(visit(stage, language="fr").locator(".earlier")).to_contain_text("Lancer d’Anne")


def test_a_camera_that_dies_is_as_plain_as_a_question_until_that_is_understood(stage, visit):
    show(stage, "chasing")
    phone, untouched = visit(stage, size=SIZES[2], script=HEARING), visit(stage, language="fr")
    phone.tap(".prompt")
    stage.ask("POST", "/stage/camera/unplugged")
    expect(phone.locator(".failure")).to_contain_text("The camera was unplugged")
    heard = phone.evaluate("heard")
    assert heard["tones"] and heard["words"][-1].startswith("The camera was unplugged")
    expect(untouched.locator("main.unheard")).to_be_visible()
    for scene in ("guess", "chasing"):
        show(stage, scene, untouched, names=LONG_NAMES)
        for size in SIZES[1:]:
            resize(untouched, size)
            expect(untouched.locator(".failure, .alarm")).to_be_visible()
            check_layout(untouched, f"unplugged-{scene}")
    show(stage, "chasing", phone)
    phone.tap("#understood")
    expect(phone.locator(".remark")).to_be_visible()
    check_layout(phone, "unplugged-understood")
    stage.ask("POST", "/stage/camera/ended")
    expect(phone.locator(".failure")).to_contain_text("The footage has ended")


def test_a_dead_camera_is_told_of_on_other_pages_and_its_return_until_the_game_moves_on(stage, visit):
    show(stage, "chasing")
    page = visit(stage, "#rules", size=SIZES[2], script=HEARING)
    page.tap("h1")
    stage.ask("POST", "/stage/camera/unplugged")
    expect(page.locator("#camera-failure")).to_contain_text("The camera was unplugged")
    assert page.evaluate("heard")["tones"]
    check_layout(page, "unplugged-elsewhere")
    stage.ask("POST", "/stage/camera/ok")
    page.tap(".brand")
    expect(page.locator(".alarm")).to_contain_text("The camera is back")
    stage.play("652")
    expect(page.locator(".alarm")).to_have_count(0)


def test_a_question_leaves_the_pot_in_view_on_a_phone(stage, visit):
    page = visit(stage, language="fr")
    show(stage, "tokens", page)
    for size in SIZES[2:]:
        resize(page, size)
        expect(page.locator(".questioning .pot .count")).to_be_visible()
        check_layout(page, "pot-beside-a-question")
