from playwright.sync_api import expect

from scorekeeper.assets import DEMO_FOOTAGE

from ..footage import frames, table_with, write_video
from ..forked import unpace
from ..running import EXAMPLE, FRENCH, eventually, undated
from .checks import check_screen, expect_tokens


def test_the_names_start_a_game_once_there_are_enough_and_three_taps_enter_a_throw(serve, visit):
    server = serve()
    page = visit(server, language="fr", refusals=True, reduced_motion="no-preference")
    page.fill("#name-0", "<img src=x onerror=alert(1)>")
    page.tap("#start")
    expect(page.locator("#toast")).to_have_text("Ce jeu demande de 2 à 10 joueurs, pas 1.")
    page.fill("#name-1", "__proto__")
    page.tap("#start")
    expect(page.locator(".seat .name")).to_contain_text(["<img", "__proto__"])
    for die in "63124":
        page.tap(f"#key-{die}")
    eventually(lambda: server.moves == ["6", "3", "421"])
    expect(page.locator(".moment")).to_have_text("421!")


def test_regulars_seats_house_rules_and_stakes_carry_into_a_rematch(serve, visit):
    server = serve()
    server.ask("POST", "/api/import", FRENCH)
    page = visit(server, reduced_motion="no-preference")
    for name in "AB":
        page.get_by_role("button", name=f"+ {name}").tap()
    page.tap("#up-1")
    page.tap("#house-rules summary")
    for name, value in (("pot", "1"), ("starter", "B"), ("empty_handed", "wins"), ("stake", "money")):
        page.select_option(f"[name={name}]", value)
    page.fill("[name=money]", "0,29")
    page.tap("#start")
    page.wait_for_selector(".seat")
    for keys, prompt in (("421", "or stand"), (" ", "A, throw"), ("665", "A loses.")):
        page.keyboard.type(keys)
        expect(page.locator(".prompt")).to_contain_text(prompt)
    assert server.state["players"] == ["B", "A"]
    page.tap("#rematch")
    expect(page.locator(".prompt")).to_contain_text("A, throw")
    house = {"pot": 1, "starter": "A", "empty_handed": "wins"}
    assert undated(server.get("games/3/record")) == undated(server.get("games/2/record")) | {
        "moves": [],
        "house_rules": house,
    }
    page.goto(f"{server.url}#debts")
    expect(page.locator("#debts span")).to_have_text("A owes B €0.29")


def test_overrides_and_their_undo(serve, visit):
    server = serve()
    server.start({"rules": "french", "players": list("ABC"), "house_rules": {"starter": "A"}, "moves": ["654", "665"]})
    page = visit(server, refusals=True)
    page.tap("#next-player")
    expect(page.locator(".prompt")).to_contain_text("C, throw")
    for move in ("322", "652"):
        server.play(move)
    page.tap("#menu")
    page.get_by_role("link", name="Round log").tap()
    for target in ("#move-3", "#edit-2", "#pick-1", "#save"):
        page.tap(target)
    page.wait_for_selector("#keep")
    check_screen(page, "choice")
    page.tap("#keep")
    page.tap("#resume")
    expect_tokens(page, {"B": 2, "C": 0})
    page.tap("#menu")
    page.tap("#corrections summary")
    page.tap("#move-tokens")
    page.select_option("[name=to]", "A")
    page.press("[name=count]", "Enter")
    expect_tokens(page, {"A": 1})
    for step, tokens in (("#undo", 0), ("#redo", 1)):
        page.tap(step)
        expect_tokens(page, {"A": tokens})
    page.tap("#menu")
    page.tap("#leave")
    page.locator("dialog").get_by_role("button", name="B", exact=True).tap()
    page.tap("#leaves")
    expect(page.locator(".why")).to_have_text("B has left the game.")


def test_a_question_is_answered_by_tapping_the_doubtful_die(photos, serve, visit, tmp_path):
    shots = [(table_with(photos, ""), 0.4), (table_with(photos, "42"), 3.5)]
    video = write_video(tmp_path / "short.avi", [frame.picture for frame in frames(shots)])
    server = serve(source=video, prepare=unpace)
    server.start(FRENCH | {"moves": ["6", "3"]})
    page = visit(server, size=(390, 844))
    expect(page.locator(".prompt")).to_have_text("Not every die was seen. What did A throw?")
    check_screen(page, "question")
    page.tap(".unsure")
    page.tap("#pick-6")
    eventually(lambda: server.moves[2:] == ["642"])


def test_odds_are_off_until_asked_for_and_the_language_can_be_switched(serve, visit):
    server = serve()
    server.start(FRENCH | {"moves": ["6", "3", "111", "111", "stand", "642"]})
    page = visit(server)
    page.wait_for_selector(".to-beat")
    expect(page.locator("#odds")).to_have_count(0)
    page.tap("#menu")
    page.tap("#this-device summary")
    expect(page.locator("#toggle-sound")).to_have_attribute("aria-pressed", "true")
    for name in ("odds", "voice"):
        page.tap(f"#toggle-{name}")
    expect(page.locator("#odds")).to_have_text("16.7% to beat 111 · keep 4, 2")
    server.play("421")
    page.get_by_role("button", name="Dansk").tap()
    expect(page.locator("#stand")).to_have_text("Jeg står")


def test_a_zone_is_dragged_only_when_asked_for_and_can_be_taken_back_and_the_camera_paused(serve, visit):
    server = serve(source=DEMO_FOOTAGE)
    server.start(FRENCH)
    page = visit(server)
    expect(page.locator(".eye img").first).to_be_visible()
    page.goto(f"{server.url}#camera")

    def drag(left, top, right, bottom):
        box = page.wait_for_selector(".viewfinder img").bounding_box()
        page.mouse.move(box["x"] + box["width"] * left, box["y"] + box["height"] * top)
        page.mouse.down()
        page.mouse.move(box["x"] + box["width"] * right, box["y"] + box["height"] * bottom)
        page.mouse.up()

    def has_zone(*edges):
        return eventually(lambda: [round(edge, 1) for edge in server.get("camera")["zone"] or ()] == [*edges])

    page.tap("#mark")
    drag(0.1, 0.1, 0.9, 0.8)
    has_zone(0.1, 0.1, 0.9, 0.8)
    page.wait_for_selector("#zone-back")
    drag(0.4, 0.9, 0.6, 0.1)
    expect(page.locator(".viewfinder")).to_have_css("touch-action", "auto")
    check_screen(page, "zone")
    page.tap("#whole")
    has_zone()
    page.tap("#zone-back")
    has_zone(0.1, 0.1, 0.9, 0.8)
    page.tap("#rotate")
    has_zone(0.2, 0.1, 0.9, 0.9)
    page.tap("#pause")
    expect(page.locator("#advice")).to_contain_text("The camera is paused.")


def test_another_device_joins_with_the_short_code(serve, visit):
    server = serve()
    server.start(EXAMPLE)
    page = visit(server, refusals=True, extra_http_headers={"X-Forwarded-For": "192.0.2.7"})
    page.fill("[name=code]", server.get("access")["code"])
    page.tap("button")
    expect_tokens(page, {"B": 10})
