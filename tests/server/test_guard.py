import re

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
        (method, re.sub(r"<any.*>", "french", rule.rule))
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
