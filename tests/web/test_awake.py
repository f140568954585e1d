"""A phone that was propped up and never tapped, with Safari's ways put into Chromium."""

from ..running import eventually

NO_LOCK = "delete Navigator.prototype.wakeLock"
REFUSED_LOCK = "WakeLock.prototype.request = () => Promise.reject(new DOMException('', 'NotAllowedError'))"
FACTS = "(video) => [video.paused, video.muted, video.loop, video.srcObject.getAudioTracks().length]"


def test_a_filming_phone_that_gets_no_wake_lock_plays_a_video_with_sound_without_a_tap(serve, visit):
    server = serve()
    for script in (NO_LOCK, REFUSED_LOCK):
        page = visit(server, "phone", script=script, permissions=["camera"], refusals=True)
        eventually(lambda page=page: page.locator("video.awake").evaluate(FACTS) == [False, False, False, 1])
        page.close()
