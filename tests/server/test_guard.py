import re
import ssl
from http.client import HTTPConnection, HTTPSConnection

import pytest

from scorekeeper.assets import WEB

from ..running import EXAMPLE


def device(app, number=7):
    """An in-process client that claims a documentation address: nothing goes on the network."""
    client = app.test_client()
    client.environ_base["REMOTE_ADDR"] = f"192.0.2.{number}"
    return client


def test_no_route_but_joining_answers_a_stranger(app, client):
    client.post("/api/games", json=EXAMPLE | {"players": ["Secret", "B"]})
    stranger, answered = device(app), set()
    files = [("GET", f"/static/{path.relative_to(WEB / 'static')}") for path in (WEB / "static").rglob("*.*")]
    routes = [
        (method, re.sub(r"<any\((\w+).*>", r"\1", rule.rule))
        for rule in app.url_map.iter_rules()
        for method in rule.methods
    ]
    for method, path in [*files, *routes]:
        response = stranger.open(re.sub(r"<.*?>", "1", path), method=method)
        assert b"Secret" not in response.data
        if response.status_code != 401:
            answered.add(path)
    assert answered == {"/join", "/static/icon.svg", "/static/styles/base.css"}


def test_the_qr_code_joins_once_and_a_new_key_ends_it(app, client):
    tablet, key = device(app), app.extensions["keys"].key
    assert tablet.get("/join?key=é").status_code == 403
    joined = tablet.get(f"/join?key={key}")
    assert (joined.location, "HttpOnly" in joined.headers["Set-Cookie"]) == ("/", True)
    assert tablet.get("/api/health").status_code == 200
    assert device(app).get("/api/health", headers={"Authorization": f"Bearer {key}"}).status_code == 200
    client.post("/api/access/change")
    assert tablet.get("/api/health").status_code == 401


def test_the_short_code_joins_in_any_case_and_guessing_is_cut_off(app):
    code = app.extensions["keys"].code
    assert device(app).post("/join", data={"code": f"{code[:3]} {code[3:].lower()}"}).status_code == 303
    tries = [device(app).post("/join", data={"code": guess}).status_code for guess in [*"abcde", code]]
    assert tries == [403] * 5 + [429]
    from_many = [device(app, number).post("/join", data={"code": "x"}).status_code for number in range(20, 36)]
    assert from_many == [403] * 15 + [429]


def test_open_lets_anyone_in_but_no_other_site(app):
    app.extensions["keys"].is_open = True
    assert device(app).get("/api/health").status_code == 200
    assert device(app).get("/api/health", headers={"Origin": "http://other.example"}).status_code == 403


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.example"},
        {"Origin": "http://localhost:9"},
        {"Origin": "null"},
        {"Host": "rebound.example"},
        {"Host": "localhost.example", "Origin": "http://localhost.example"},
        {"Sec-Fetch-Site": "cross-site"},
        {"X-Forwarded-For": "192.0.2.7"},
    ],
)
def test_another_site_can_neither_read_nor_change(client, headers):
    assert client.post("/api/games", json=EXAMPLE, headers=headers).status_code in (401, 403)
    assert client.get("/api/camera/picture", headers=headers).status_code in (401, 403)
    assert client.get("/api/games").json["games"] == []


def test_pages_carry_a_content_security_policy(client):
    policy = client.get("/").headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy


@pytest.mark.parametrize("where", ["192.0.2.7", "127.0.0.1", "open"])
@pytest.mark.parametrize("how", ["link", "bearer"])
def test_a_guest_changes_nothing_and_gets_no_key_and_no_backup(app, client, table, where, how):
    client.post("/api/games", json=EXAMPLE)
    keys, guest, key = app.extensions["keys"], app.test_client(), client.get("/api/access").json["guest_key"]
    keys.is_open, guest.environ_base["REMOTE_ADDR"] = where == "open", where.replace("open", "192.0.2.7")
    if how == "link":
        assert guest.get(f"/join?key={key}").location == "/"
    else:
        guest.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {key}"
    before, refused = table.database._connection.total_changes, set()
    for rule in app.url_map.iter_rules():
        for method in rule.methods - {"HEAD"} if rule.rule != "/api/events" else ():
            path = re.sub(r"<.*?>", "1", re.sub(r"<any\((\w+).*>", r"\1", rule.rule))
            response = guest.open(path, method=method, json=EXAMPLE | {"move": "421"})
            told = response.data + str(response.headers).encode()
            assert keys.key.encode() not in told and keys.code.encode() not in told
            assert method == "GET" or path == "/join" or response.status_code == 403, (method, path)
            refused |= {path} if (method, response.status_code) == ("GET", 403) else set()
    assert refused >= {"/api/access", "/api/access/qr.svg", "/api/backup.zip", "/api/camera/address", "/phone"}
    assert not refused & {"/", "/api/games/current", "/api/ledger", "/api/standings"}
    assert table.database._connection.total_changes == before


def test_a_guests_key_only_watches_on_both_ports_and_changes_with_the_key(serve):
    server = serve()
    server.start(EXAMPLE)
    guest = {"Authorization": f"Bearer {server.get('access')['guest_key']}"}
    trusting = ssl.create_default_context(cafile=server.data / "certificate.pem")
    for connection in (
        HTTPConnection("127.0.0.1", server.port),
        HTTPSConnection("localhost", server.secure_port, context=trusting),
    ):
        for method, path, status in (
            ("GET", "games/1", 200),
            ("POST", "games/1/undo", 403),
            ("GET", "backup.zip", 403),
        ):
            connection.request(method, f"/api/{path}", headers=guest)
            assert connection.getresponse().status == status
            connection.close()
    server.ask("POST", "/api/access/change")
    assert server.ask("GET", "/api/games/1", **guest, **{"X-Forwarded-For": "192.0.2.7"})[0] == 401


def test_a_device_that_has_joined_stays_so_whatever_link_it_opens(app):
    tablet, keys = device(app), app.extensions["keys"]
    tablet.get(f"/join?key={keys.key}")
    for key in ("an-old-one", keys.guest_key):
        assert (tablet.get(f"/join?key={key}").location, tablet.get("/api/access").status_code) == ("/", 200)
