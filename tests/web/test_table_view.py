"""What the table view shows, and that all of it fits."""

import pytest
from playwright.sync_api import expect

from ..running import eventually
from .checks import check_layout, keep_picture
from .scenes import stored
from .test_screens import LONG_NAMES, SIZES

ABC = ["Anne", "Bo", "Chloé"]
GAME_SHOWN = "import('/static/scripts/common/api.js').then(({ live }) => live.state?.id)"
HEARING = """window.heard = { tones: [], words: [] };
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { heard.tones.push(this.frequency.value); start.call(this, at); };
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [{ localService: true, lang: "en-GB" }];
speechSynthesis.speak = ({ text }) => heard.words.push(text);"""


@pytest.fixture
def staged(serve, tmp_path):
    def stage(names):
        games, server = stored(tmp_path / "served", names), serve()

        def show(scene, *pages):
            server.ask("POST", f"/api/games/{games[scene]}/resume")
            for page in pages:
                eventually(lambda page=page: page.evaluate(GAME_SHOWN) == games[scene])

        return server, games, show

    return stage


@pytest.mark.parametrize("players", [2, 10])
def test_nothing_is_clipped_overlapped_or_broken_in_any_state_size_or_language(staged, visit, players):
    server, games, show = staged(LONG_NAMES[:players])
    for language in ("en", "fr", "da"):
        page = visit(server, language=language, reduced_motion="reduce")
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            for scene in games:
                show(scene, page)
                keep_picture(page, f"{scene.replace(' ', '-')}-{players}")
                check_layout(page, f"{scene} at {width} in {language}")
        page.close()


def test_a_picture_that_arrives_late_still_fits(staged, visit):
    server, _, show = staged(LONG_NAMES)
    page, held = visit(server, language="fr", reduced_motion="reduce"), []
    page.route("**/api/pictures/*", lambda route: held.append(route))
    page.route("**/api/question/picture*", lambda route: held.append(route))
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        for scene in ("question", "inquiry"):
            show("opening", page)
            page.reload()
            show(scene, page)
            check_layout(page, f"{scene} at {width}, before its picture")
            while not page.evaluate("[...document.images].every((image) => image.complete)"):
                while held:
                    held.pop().continue_()
            check_layout(page, f"{scene} at {width}")


def test_it_shows_what_the_player_in_turn_needs(staged, visit):
    server, _, show = staged(ABC)
    page = visit(server)
    show("chasing", page)
    for move in ("532", "643"):
        server.play(move)
    expect(page.locator(".to-beat .hand")).to_have_attribute("aria-label", "5 3 2")
    expect(page.locator(".to-beat")).to_contain_text("6 tokens at stake")
    server.play("555")
    expect(page.locator(".earlier")).to_contain_text("Chloé threw · brelan")
    expect(page.locator(".centre > .contents > .thrown")).to_have_count(0)
    show("tie-break", page)
    expect(page.locator(".why")).to_contain_text("Tie-break for the worst hand: Anne, Bo, and Chloé")
    for move in ("654", "322"):
        server.play(move)
    expect(page.locator(".why")).to_contain_text("A tie-break decided the worst hand.")
    show("empty pot", page)
    expect(page.locator(".pot")).to_be_hidden()
    show("won", page)
    expect(page.locator(".thrown.won")).to_have_attribute("aria-label", "421")
    expect(page.locator(".reckoning")).to_have_text(["Bo loses.", "To pay Chloé: Anne 3.75 · Bo 13.75"])


def test_a_question_is_heard_and_spoken_or_else_cannot_be_overlooked(staged, visit):
    server, _, show = staged(ABC)
    show("chasing")
    tapped, untouched = visit(server, script=HEARING), visit(server)
    tapped.tap(".prompt")
    show("question", tapped, untouched)
    heard = tapped.evaluate("heard")
    assert len(heard["tones"]) == 5 and heard["words"][-1].endswith("Was that a throw? 6, 5, 4.")
    expect(tapped.locator("#waiting")).to_have_text("1 more throw is waiting.")
    assert tapped.locator(".still img").bounding_box()["width"] > 400
    assert [page.locator("main.unheard").count() for page in (tapped, untouched)] == [0, 1]


def test_french_elides_before_a_name(staged, visit):
    server, _, show = staged(["Bo", "Anne"])
    show("round paid")
    expect(visit(server, language="fr").locator(".earlier")).to_contain_text("Lancer d’Anne")
