"""Pictures in, tokens in a browser out, with the shipped model and nothing mocked."""

import time

from playwright.sync_api import expect

from scorekeeper.simulation.demo import MOVES

from ..footage import video_of
from ..forked import unpace
from ..running import EXAMPLE, eventually
from .checks import expect_tokens

# Asking more often would take the server's time from the footage.
POLL_SECONDS = 0.5
KEEP_NOTICES = """() => {
  window.notices = new Set();
  const keep = () => window.notices.add(document.querySelector(".notice")?.textContent);
  new MutationObserver(keep).observe(document.body, { childList: true, subtree: true });
}"""


def play_out(server):
    """A game may seem over until one more throw explains it better, so it is judged at the end of the footage."""

    def has_ended():
        time.sleep(POLL_SECONDS)
        question = server.state["question"]
        assert not (question and question["blocking"]), question
        return server.get("camera")["condition"] == "ended"

    eventually(has_ended, 300)


def test_a_whole_game_from_photos_of_real_dice(photos, serve, visit, tmp_path):
    # The opening, two rounds that empty the pot, and one of three throws each.
    hands = "421 652 331 421 643 552 542 665 654 653 651 654 532 541 611 642 641 554".split()
    server = serve(source=video_of(photos, hands, tmp_path / "game.avi"), prepare=unpace)
    page = visit(server)
    page.tap("#danish")
    for seat, name in enumerate("ABC"):
        page.fill(f"#name-{seat}", name)
    page.tap("#start")
    expect(page.locator(".seat")).to_have_count(3)
    play_out(server)
    expect(page.locator("#winner")).to_have_text("B wins!")
    expect_tokens(page, {"A": 4, "B": 0, "C": 13})
    assert server.moves == hands


def test_a_whole_game_on_the_demos_footage(serve, visit):
    server = serve(source=None, command="demo", prepare=unpace)
    page = visit(server)
    page.evaluate(KEEP_NOTICES)
    play_out(server)
    assert "Chloé leads, though Anne took." in page.evaluate("[...window.notices]")
    expect(page.locator("#winner")).to_have_text("Bo wins!")
    expect_tokens(page, {"Anne": 19, "Bo": 0, "Chloé": 2})
    assert server.get("games/1/record")["moves"] == list(MOVES)
    page.goto(page.url + "#game/1")
    page.tap("#move-4")
    page.wait_for_selector("dialog img")
    assert page.locator("dialog img").evaluate("image => image.decode().then(() => image.naturalWidth)") == 640


def test_a_die_is_corrected_in_two_taps_and_a_second_page_follows(serve, visit):
    server = serve()
    server.start(EXAMPLE | {"moves": ["6", "3", "665", "stand", "421"]})
    page, other = visit(server), visit(server, reduced_motion="no-preference")
    expect_tokens(other, {"A": 10, "B": 0})
    page.tap("#die-0")
    page.tap("#pick-2")
    expect_tokens(other, {"A": 0, "B": 2})
