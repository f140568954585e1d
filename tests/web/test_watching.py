import zipfile

import cv2
from playwright.sync_api import expect

from ..footage import frames, table_with, write_video
from ..running import FRENCH, eventually
from .checks import SIZES, check_layout, check_screen, resize


def test_the_camera_page_tells_its_state_and_the_last_two_minutes_are_saved(photos, serve, visit, tmp_path):
    shots = [(table_with(photos, ""), 0.4), (table_with(photos, "421"), 60)]
    server = serve(source=write_video(tmp_path / "long.avi", [frame.picture for frame in frames(shots)]))
    page = visit(server, "#camera", size=(390, 844))
    page.tap("#menu")
    page.tap("#equipment summary")
    page.tap("#recording")
    expect(page.locator("dialog")).to_contain_text("There is no video to save yet.")
    page.keyboard.press("Escape")
    server.start(FRENCH | {"moves": ["6", "3"]})
    page.goto(f"{server.url}#camera")
    expect(page.locator("#decision")).to_have_text(
        "Last decision: a throw of 421. The dice came to rest with no arm near them."
    )
    expect(page.locator("#activity")).to_have_text("Still")
    check_screen(page, "watching")
    page.tap("#menu")
    page.tap("#equipment summary")
    page.tap("#recording")
    with page.expect_download() as download:
        page.tap("#save-recording")
    assert "video.mkv" in zipfile.ZipFile(download.value.path()).namelist()
    check_screen(page, "recording")
    page.tap("#toggle-recording")
    expect(page.locator("dialog")).to_contain_text("No video is being kept.")
    expect(page.locator("#save-recording")).to_have_count(0)
    server.ask("PUT", "/api/camera", {"recording": True})
    expect(page.locator("#save-recording")).to_be_visible()


def test_a_late_correction_of_an_answered_question_is_told_so(photos, serve, visit, tmp_path):
    (tmp_path / "photos").mkdir()
    cv2.imwrite(str(tmp_path / "photos" / "1.png"), table_with(photos, "42"))
    server = serve(source=tmp_path / "photos")
    server.start(FRENCH | {"moves": ["6", "3"]})
    page, other = visit(server), visit(server)
    page.tap(".unsure")
    other.tap("#dismiss")
    expect(page.locator("#dismiss")).to_have_count(0)
    page.tap("#pick-6")
    expect(page.locator("dialog .problem")).to_have_text("That question has already been answered.")


def test_the_table_fills_in_dice_that_were_not_seen_and_chooses_among_too_many(photos, serve, visit, tmp_path):
    (tmp_path / "photos").mkdir()
    four = table_with(photos, "653")
    four[300:, :180] = table_with(photos, "4", 2)[300:, :180]
    for number, picture in enumerate((table_with(photos, "4"), four)):
        cv2.imwrite(str(tmp_path / "photos" / f"{number}.png"), picture)
    server = serve(source=tmp_path / "photos")
    server.start(FRENCH | {"moves": ["6", "3"]})
    page = visit(server, language="fr")

    def enter(place, value):
        page.tap(f"#die-{place}")
        page.keyboard.press(value)
        expect(page.locator("dialog")).to_have_count(0)

    expect(page.locator(".thrown .die")).to_have_text(["?", "", "?"])
    expect(page.locator("#count")).to_have_count(0)
    for size in SIZES[2:]:
        resize(page, size)
        check_layout(page, "unseen-dice")
    enter(0, "2")
    enter(2, "1")
    expect(page.locator(".thrown .unsure")).to_have_count(3)
    check_layout(page, "too-many-dice")
    enter(0, "1")
    enter(1, "1")
    assert server.moves[2:] == ["421"]
    page.tap("#count")
    assert eventually(lambda: server.moves[3:])[0].endswith("11")
