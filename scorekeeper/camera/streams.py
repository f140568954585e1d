"""Network cameras. JPEGs over HTTP are read here, as loosely as phone apps send them; FFmpeg reads the rest."""

import ssl
import time
import urllib.request
from collections.abc import Generator, Iterator
from dataclasses import replace
from functools import cache, partial
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse
from itertools import chain
from urllib.error import HTTPError

from .address import Address
from .clock import as_taken
from .protocol import CameraError, Condition
from .shots import LARGEST_JPEG, START, JpegFinder, Shot, Shots, encoded_shot
from .video import stream_shots

TIMEOUT_SECONDS = 5.0
WANTS_A_LOGIN = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN)
CHUNK = 1 << 18
SNAPSHOT_SECONDS = 1 / 15
# Where the usual camera apps keep the stream that their home page shows.
USUAL_PATHS = ("/video", "/videofeed", "/mjpegfeed", "/stream.mjpg", "/?action=stream", "/stream")


def stream(url: str) -> Shots:
    address = Address.read(url)
    try:
        if not (address.scheme.startswith("http") and (yield from _over_http(address))):
            yield from stream_shots(address.url(with_login=True), TIMEOUT_SECONDS)
    except HTTPError as refusal:
        raise CameraError(Condition.WRONG_PASSWORD if refusal.code in WANTS_A_LOGIN else Condition.NO_STREAM) from None
    except (OSError, HTTPException, ValueError):
        raise CameraError(Condition.UNREACHABLE) from None
    raise CameraError(Condition.UNREACHABLE)


@cache
def _any_certificate() -> ssl.SSLContext:
    """Cameras sign their own."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


def _get(address: Address) -> HTTPResponse:
    passwords = urllib.request.HTTPPasswordMgrWithDefaultRealm()
    if address.login:
        passwords.add_password(None, f"{address.scheme}://{address.host}", address.user, address.password)
    opener = urllib.request.build_opener(
        urllib.request.ProxyHandler({}),
        urllib.request.HTTPSHandler(context=_any_certificate()),
        urllib.request.HTTPDigestAuthHandler(passwords),
        urllib.request.HTTPBasicAuthHandler(passwords),
    )
    return opener.open(address.url(), timeout=TIMEOUT_SECONDS)


def _over_http(address: Address) -> Generator[Shot, None, bool]:
    """Returns whether the address was one of JPEGs."""
    with _get(address) as answer:
        kind, first = answer.headers.get_content_type(), answer.read1(CHUNK)
        if kind.startswith("multipart/") or first.startswith(b"--"):
            yield from as_taken(_jpegs(answer, first))
            return True
        is_picture = kind.startswith("image/") or first.startswith(START)
        if is_picture and not first.startswith(b"\x89PNG") and (yield from _several(answer, first)):
            return True
    if is_picture:
        yield from _snapshots(address)
    elif kind == "text/html":
        yield from _behind_home_page(address)
    return is_picture


def _jpegs(answer: HTTPResponse, first: bytes) -> Iterator[Shot]:
    finder, found_at = JpegFinder(), time.monotonic()
    for chunk in chain([first], iter(partial(answer.read1, CHUNK), b"")):
        for jpeg in finder.feed(chunk):
            found_at = time.monotonic()
            yield encoded_shot(found_at, jpeg)
        if time.monotonic() - found_at > 2 * TIMEOUT_SECONDS:
            raise CameraError(Condition.NO_STREAM)


def _several(answer: HTTPResponse, first: bytes) -> Generator[Shot, None, bool]:
    """JPEGs with nothing between them pass for one picture. Returns whether there was more than one."""
    count = 0
    for count, shot in enumerate(as_taken(_jpegs(answer, first)), 1):  # noqa: B007
        yield shot
    return count > 1


def _snapshots(address: Address) -> Shots:
    while True:
        asked = time.monotonic()
        with _get(address) as answer:
            picture = answer.read(LARGEST_JPEG)
        yield encoded_shot(time.monotonic(), picture)
        time.sleep(max(0, asked + SNAPSHOT_SECONDS - time.monotonic()))


def _behind_home_page(address: Address) -> Shots:
    trouble = Condition.NO_STREAM
    for path in USUAL_PATHS:
        try:
            with _get(replace(address, path=path)) as answer:
                if answer.headers.get_content_maintype() == "multipart":
                    yield from as_taken(_jpegs(answer, b""))
                    raise CameraError(Condition.UNREACHABLE)
        except HTTPError as refusal:
            # Some servers forbid every path that they do not know, so only a request for a login counts.
            if refusal.code == HTTPStatus.UNAUTHORIZED:
                trouble = Condition.WRONG_PASSWORD
    raise CameraError(trouble)
