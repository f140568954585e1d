"""Who may ask at all: the Host, the Origin and the key are checked before any route."""

import ipaddress
import re

from flask import Blueprint, Response, current_app, render_template, request

from ..errors import N_, ScorekeeperError
from .context import keys

routes = Blueprint("guard", __name__)

COOKIE = "scorekeeper_key"
JOINING_FILES = {"styles/base.css", "icon.svg"}
PAGES = ("pages.dashboard", "phone.page")
FOR_GUESTS = set("static pages events games history spreadsheets debts players camera.health camera.picture".split())
"""The blueprints and the single routes that a guest may read."""
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob:; media-src 'self' blob:; object-src 'none'; base-uri 'none';"
        " form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class RefusedError(ScorekeeperError):
    def __init__(self, message: str, status: int = 403, **values: object) -> None:
        super().__init__(message, **values)
        self.status = status


def _address(text: str | None) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        address = ipaddress.ip_address(text or "")
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _is_own_machine() -> bool:
    address = _address(request.remote_addr)
    # Behind a proxy on this machine, every device would seem to be this machine.
    proxied = any(header in request.headers for header in ("Forwarded", "X-Forwarded-For", "X-Real-IP"))
    return bool(address and address.is_loopback and not proxied)


def _keys_given() -> tuple[str, str]:
    return request.headers.get("Authorization", "").removeprefix("Bearer "), request.cookies.get(COOKIE, "")


def _has_the_key() -> bool:
    return any(map(keys().fits, _keys_given()))


def is_a_guest() -> bool:
    """Whoever shows a guest's key only watches, even where no key is needed."""
    return any(map(keys().is_guests, _keys_given())) and not _has_the_key()


def _only_watches() -> bool:
    is_shown_to_guests = request.blueprint in FOR_GUESTS or request.endpoint in FOR_GUESTS
    return request.method in ("GET", "HEAD") and (is_shown_to_guests or not request.endpoint)


def host_name() -> str:
    """By which this request reached the machine."""
    return re.sub(r":[0-9]+$", "", request.headers.get("Host", "").lower()).strip("[]").removesuffix(".")


def _check_site() -> None:
    host, name = request.headers.get("Host", "").lower(), host_name()
    # Another site's name that resolves to this machine must not reach it (DNS rebinding).
    if not _address(name) and name not in current_app.config["HOST_NAMES"]:
        raise RefusedError(N_("Scorekeeper does not answer to that host name: use the address that it printed."))
    origin = request.headers.get("Origin")
    foreign = origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}")
    followed_link = request.method == "GET" and request.endpoint in (*PAGES, "joining.join")
    if foreign or (request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site") and not followed_link):
        raise RefusedError(N_("A page from another site may not use this table."))


@routes.before_app_request
def check() -> tuple[str, int] | None:
    _check_site()
    public_file = request.endpoint == "static" and (request.view_args or {}).get("filename") in JOINING_FILES
    if public_file or request.endpoint == "joining.join":
        return None
    if is_a_guest():
        if _only_watches():
            return None
        raise RefusedError(N_("A guest can only watch."))
    if keys().is_open or _is_own_machine() or _has_the_key():
        return None
    if request.endpoint in PAGES:
        return render_template("join.html", as_camera=request.endpoint == "phone.page"), 401
    raise RefusedError(N_("This device has not joined the table: scan the QR code or type the short code."), 401)


@routes.after_app_request
def protect(response: Response) -> Response:
    response.headers.update(HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
