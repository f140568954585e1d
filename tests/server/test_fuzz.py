import json
import re
from random import Random

from ..running import EXAMPLE

ODD = [None, True, -1, 0, 1, 3, 421, 1.5, 1e308, float("nan"), 10**30, "", "421", "A", "stand", "play on", "keep",
       "stop", "french", "\ud800", "\x00", "%(x)s", "' OR 1=1 --", "<script>", "x" * 5000, "４２１",
       [], {}, [[]], ["A", "B"], [0, 0, 1, 1]]  # fmt: skip
KEYS = [*EXAMPLE, "move", "version", "choice", "id", "zone", "paused", "stand_after", "following", "stake", "leave",
        "tokens", "from", "to", "kind", "amount", "chore", "pot", "starter", "turn", "skip", "tie_goes_to", "of",
        "game", "answer", "cents", "name", "join", "for", "result", "pays", "what",
        "count", "owed", "\ud800"]  # fmt: skip
MENDS = [{"missed": "542", "before": 2}, {"not_a_throw": 2}, {"stood_after": 2}, {"no_stand": 4}, {"turn": "A"},
         {"throw": 3, "player": "B"}, {"throw": 3}, {"round_again": 1}]  # fmt: skip
NUMBERS = ["1", "1", "1", "1", "0", "3", "99", "-1", "9" * 30, "9" * 5000, "x", "%00", "٣", "..%2f"]


def value(random, depth=0):
    if depth > 2 or random.random() < 0.6:
        return random.choice(ODD)
    return {random.choice(KEYS): value(random, depth + 1) for _ in range(random.randint(1, 3))}


def body(random):
    record = json.dumps(EXAMPLE | {random.choice(KEYS): value(random)})
    move = json.dumps({"move": value(random), random.choice(KEYS): value(random)})
    mend = {key: random.choice([good, value(random)]) for key, good in random.choice(MENDS).items()}
    broken = [record[: random.randrange(80)], random.randbytes(9), "[" * 5000]
    return random.choice([record, move, move, json.dumps(mend), json.dumps(mend), json.dumps(value(random)), *broken])


def test_5000_bad_requests_cause_no_500_and_a_refusal_changes_nothing(app, client, table):
    random, refused, done = Random(421), 0, set()
    # Choosing a camera is left to its own test, so that nothing generated here is ever opened.
    assert "source" not in KEYS
    routes = [
        (method, rule.rule)
        for rule in app.url_map.iter_rules()
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"})
    ]
    routes = [route for route in routes if route[1] not in ("/api/events", "/join")]
    routes += [route for route in routes if route[0] in ("POST", "PUT")] * 3

    def everything():
        with table.database.reading() as connection:
            return connection.total_changes, table.current

    while refused < 5000:
        method, rule = random.choice(routes)
        if not table.current:
            client.post("/api/games", json=EXAMPLE)
        numbers = [*NUMBERS, str(table.current.id)]
        path = re.sub("<.*?>", "{}", rule).format(*random.choices(numbers, k=2))
        path += random.choice(["", f"?before={random.choice(numbers)}"])
        method = method if random.random() < 0.95 else random.choice(["PATCH", "PUT", "GET"])
        headers = {"Accept-Language": random.choice(["fr", "da", "*;q=x", ""])}
        before, data = everything(), body(random)
        response = client.open(path, method=method, data=data, headers=headers)
        assert response.status_code < 500, (method, path, data)
        if response.status_code >= 400:
            refused += 1
            assert response.json["error"] and everything() == before, (method, path, data)
        else:
            done.add((method, rule))
    assert done >= {("POST", "/api/games/current/mend"), ("DELETE", "/api/games/<int:game_id>")}
