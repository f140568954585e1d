import zipfile

from playwright.sync_api import expect

from ..footage import frames, table_with, write_video
from ..running import FRENCH
from .checks import check_screen


def test_the_camera_page_tells_its_state_and_the_last_two_minutes_are_saved(photos, serve, visit, tmp_path):
    shots = [(table_with(photos, ""), 0.4), (table_with(photos, "421"), 60)]
    server = serve(source=write_video(tmp_path / "long.avi", [frame.picture for frame in frames(shots)]))
    page = visit(server, "#camera", size=(390, 844))
    page.tap("#menu")
    page.tap("#recording")
    expect(page.locator("dialog")).to_contain_text("There is no video to save yet.")
    page.keyboard.press("Escape")
    server.start(FRENCH | {"moves": ["6", "3"]})
    page.goto(f"{server.url}#camera")
    expect(page.locator("#reason")).to_have_text("Last decision: The dice came to rest with no arm near them.")
    expect(page.locator("#activity")).to_have_text("Still")
    check_screen(page, "watching")
    page.tap("#menu")
    page.tap("#recording")
    with page.expect_download() as download:
        page.tap("#save-recording")
    assert "video.mkv" in zipfile.ZipFile(download.value.path()).namelist()
    check_screen(page, "recording")
    page.tap("#toggle-recording")
    expect(page.locator("dialog")).to_contain_text("No video is being kept.")
    expect(page.locator("#save-recording")).to_have_count(0)
