"""Placing the players round the table as a game is set up."""

import math

from playwright.sync_api import expect

from scorekeeper.vision.drawing import as_jpeg

from ..people import PICTURE
from ..running import eventually
from .checks import check_screen


def spot(page, side):
    """The point on the table's picture that lies so many degrees clockwise from its top."""
    page.locator(".plan").scroll_into_view_if_needed()
    box, angle = page.locator(".plan").bounding_box(), math.radians(side)
    reach = box["width"] * 0.3
    return box["x"] + box["width"] / 2 + reach * math.sin(angle), box["y"] + box["height"] / 2 - reach * math.cos(angle)


def drag(page, name, side):
    page.hover(f'.plan [title="{name}"]')
    page.mouse.down()
    page.mouse.move(*spot(page, side), steps=2)
    page.mouse.up()


def test_places_give_the_order_and_only_those_chosen_on_the_cameras_picture_give_sides(serve, visit):
    server = serve()
    page = visit(server, size=(390, 844))

    def started(button="#start"):
        last = server.state.get("id")
        page.tap(button)
        eventually(lambda: server.state.get("id") != last)
        page.wait_for_selector(".seat")
        record = server.get("games/current/record")
        return "".join(record["players"]), {name: round(side, -1) for name, side in record.get("sides", {}).items()}

    page.focus("#name-0")
    page.keyboard.type("A\nB\nC\nD\n")
    drag(page, "B", 220)
    assert started() == ("ACBD", {})

    page.route("**/api/camera/picture", lambda route: route.fulfill(body=as_jpeg(PICTURE), content_type="image/jpeg"))
    page.goto(f"{server.url}#new")
    expect(page.locator("#plan-hint")).to_contain_text("the side where that person sits")
    check_screen(page, "seating")
    assert started() == ("ACBD", {})

    page.goto(f"{server.url}#new")
    page.wait_for_selector(".plan img")
    # B takes the place of C, who has still not been placed by anyone.
    drag(page, "B", 90)
    page.tap('.plan [title="A"]')
    page.touchscreen.tap(*spot(page, 130))
    for _ in range(2):
        page.press('.plan [title="D"]', "ArrowRight")
    assert started() == ("ACDB", {"A": 130, "B": 90, "D": 300})

    page.goto(f"{server.url}#new")
    page.fill("#name-3", "E")
    assert started() == ("ACDE", {"A": 130, "D": 300})

    house = {"starter": "A", "pot": 1, "empty_handed": "wins"}
    won = {
        "rules": "french",
        "players": list("ABC"),
        "house_rules": house,
        "moves": [{"leave": "C"}, "421", "stand", "665"],
    }
    server.start(won | {"sides": {"A": 10, "B": 90, "C": 200}})
    assert started("#rematch") == ("AB", {"A": 10, "B": 90})
