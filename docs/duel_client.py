"""Plays a Duel against a bot: `python duel_client.py http://127.0.0.1:8000`. Needs `pip install websockets`."""

import json
import sys
from urllib.request import Request, urlopen

from websockets.sync.client import connect

SITE = sys.argv[1]


def post(path: str, headers: dict[str, str], **body: object) -> dict[str, str]:
    request = Request(SITE + path, json.dumps(body).encode(), {"Content-Type": "application/json", **headers})
    return dict(json.load(urlopen(request))["data"])


bearer = {"Authorization": "Bearer " + post("/api/auth/guest", {}, name="Script")["token"]}
code = post("/api/games", bearer, mode="duel", options={"rounds": 3})["code"]
post(f"/api/games/{code}/bots", bearer)
with connect(f"{SITE.replace('http', 'ws', 1)}/ws/games/{code}/events", additional_headers=bearer) as socket:
    post(f"/api/games/{code}/start", bearer)
    for frame in map(json.loads, socket):
        event, reply = frame["payload"], dict[str, object]()
        if frame["type"] == "PROMPT" and event["kind"] == "buzz":
            print(event["question"]["text"])
            reply = {"type": "PLAYER_BUZZ"}
        elif frame["type"] == "PROMPT" and event["side"] == "A":  # The creator's side.
            reply = {"type": "ANSWER_SUBMIT", "payload": {"answer": event["question"].get("choices", ["?"])[0]}}
        elif frame["type"] == "PAUSE":
            reply = {"type": "ACTION_SUBMIT", "payload": {"action": "continue"}}
        elif frame["type"] == "GAME_END":
            print("Final score:", event["scores"])
            break
        if reply:
            socket.send(json.dumps({**reply, "promptId": event["promptId"]}))
