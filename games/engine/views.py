"""What may be shown, and to whom. Everything here is built field by field from an allow-list."""

from typing import assert_never

from games.engine.prompts.requests import (
    AskRequest,
    BidRequest,
    BuzzRequest,
    ChooseRequest,
    PauseRequest,
    WriteRequest,
    request_of,
)
from games.engine.state import Audience, Json, Prompt, State, deadline, side_of, sides, team, waiting
from games.questions.cards import Card, bank_id, media_view


def question_view(state: State) -> Json | None:
    if (shown := state["shown"]) is None:
        return None
    dealt = state["cards"][shown["slot"]]
    card = dealt["card"]
    view: Json = {"text": card["text"], "theme": card["theme"], "difficulty": card["difficulty"]}
    if card["choices"]:
        view["choices"] = card["choices"]
    if shown["clues"]:
        own = card["clues"]
        view["clues"] = [own[clue]["text"] if isinstance(clue, int) else clue for clue in shown["clues"]]
    if dealt["want"].get("letter"):
        view["letter"] = card["letter"]
    if dealt["want"].get("secret"):
        view["length"] = sum(character.isalpha() for character in card["answer"])
    return view | _media(card, revealed=shown["revealed"])


def fetching_view(state: State, prompt: Prompt) -> Json:
    """What to fetch during a "get ready" wait, and nothing else of the coming question."""
    if "fetches" not in prompt or "withheld" in prompt:
        return {}
    media = state["cards"][prompt["fetches"]]["card"]["media"]
    return {"media": {"kind": media["kind"], "url": media["url"]}}


def solution(state: State, slot: int) -> Json:
    card = state["cards"][slot]["card"]
    return {"answer": card["answer"], "explanation": card["explanation"]}


def insiders(state: State, prompt: Prompt) -> list[int] | None:
    """Who may see the private fields of a prompt, or None if it has none."""
    match request := request_of(prompt):
        case WriteRequest():
            private, to_team = request.secret, False
        case AskRequest():
            private, to_team = bool(request.suggestion), True
        case ChooseRequest():
            private, to_team = any("card" in option for option in request.options), True
        case BuzzRequest() | BidRequest() | PauseRequest():
            return None
        case _:
            assert_never(request)
    if not private:
        return None
    players = team(state, side_of(state, prompt["players"][0])) if to_team else prompt["players"]
    return [*players, *filter(None, [state["setup"]["referee"]])]


def prompt_view(state: State, prompt: Prompt, *, inside: bool) -> Json:
    request = request_of(prompt)
    addressed = {side_of(state, player) for player in prompt["players"]}
    view: Json = {
        "promptId": prompt["id"],
        "kind": request.kind,
        "topic": request.topic,
        "players": prompt["players"],
        "side": addressed.pop() if len(addressed) == 1 else "",
        "timeoutMs": prompt["timeout_ms"],
        "deadline": deadline(prompt),
    }
    if request.question is not None:
        view["question"] = question_view(state)
    if request.actions:
        view["actions"] = list(request.actions)
    match request:
        case AskRequest():
            if inside and request.suggestion:
                view["suggestion"] = request.suggestion
            if request.free_miss and request.seconds is not None:
                view["sendsDraft"] = True
            view |= reading_view(prompt)
        case ChooseRequest():
            view["count"] = request.count
            if inside and request.options:
                view["options"] = [option_view(state, option) for option in request.options]
        case BidRequest():
            view |= {"min": request.least, "max": request.most}
        case WriteRequest():
            if request.with_answer:
                view["withAnswer"] = True
            if inside and request.secret and request.question is not None:
                card = state["cards"][request.question]["card"]
                view |= {"secret": card["answer"], "forbidden": card["synonyms"]}
        case PauseRequest():
            view |= fetching_view(state, prompt)
        case BuzzRequest():
            pass
        case _:
            assert_never(request)
    return view


def reading_view(prompt: Prompt) -> Json:
    return {"readingMs": prompt["reading_ms"]} if "reading_ms" in prompt else {}


def option_view(state: State, option: Json) -> Json:
    if "card" not in option:
        return option
    card = state["cards"][option["card"]]["card"]
    fields = {"teaser": (), "text": ("text",), "answer": ("text", "answer")}[option["show"]]
    view = {name: card[name] for name in ("theme", "difficulty", *fields)}  # type: ignore[literal-required]
    return view | _media(card, revealed="answer" in fields) if fields else view


def teams_view(state: State) -> Json:
    return {side: [{"id": player, "side": side} for player in team(state, side)] for side in sides(state)}


def game_view(state: State, viewer: int | None) -> Json:
    setup, shown = state["setup"], state["shown"]
    is_referee = viewer is not None and viewer == setup["referee"]
    view: Json = {
        "mode": setup["rounds"][state["round"]]["mode"],
        "rounds": [round_["mode"] for round_ in setup["rounds"]],
        "round": state["round"] + 1,
        "isMatch": setup["is_match"],
        "scores": state["scores"],
        "roundScores": state["round_scores"],
        "adjustments": state["adjustments"],
        "board": state["board"],
        "question": question_view(state),
        "questionNumber": shown["number"] if shown else None,
        "prompts": [_open_prompt_view(state, prompt, viewer) for prompt in waiting(state)],
        "feed": [
            {"type": line["type"], "payload": line["payload"]}
            for line in state["feed"]
            if _hears(viewer, line["audience"])
        ],
        "pausedAt": state["paused_at"],
        "stretch": state["stretch"],
        "holdsVerdicts": state["holds_verdicts"],
        "ending": state["ending"],
    }
    if shown and (shown["revealed"] or is_referee):
        view["solution" if shown["revealed"] else "refereeSolution"] = solution(state, shown["slot"])
    if refused := refused_answers(state, viewer):
        view["refusedAnswers"] = refused
    return view


def refused_answers(state: State, viewer: int | None) -> list[Json]:
    """What this player typed in vain for the bank's question whose answer is showing."""
    if viewer is None or not ((shown := state["shown"]) and shown["revealed"]):
        return []
    card = state["cards"][shown["slot"]]["card"]
    if bank_id(card) is None or card["choices"]:
        return []
    typed = dict.fromkeys(
        reply["text"]
        for entry in state["journal"]
        if entry.get("question") == shown["slot"]
        for reply in entry["outcome"]
        if reply["player"] == viewer and reply.get("correct") is False and "stand_in" not in reply
    )
    disputed = [answer for player, answer in shown.get("disputes", ()) if player == viewer]
    return [{"answer": answer, "disputed": answer in disputed} for answer in typed]


def _open_prompt_view(state: State, prompt: Prompt, viewer: int | None) -> Json:
    allowed = insiders(state, prompt)
    view = prompt_view(state, prompt, inside="withheld" not in prompt and (allowed is None or viewer in allowed))
    view["handRaised"] = any(player == viewer for player, _ in prompt["hands"])
    if held := prompt.get("held"):
        view["held"] = {"playerId": held["player"]}
        if viewer is not None and viewer == state["setup"]["referee"]:
            view["held"] |= {"answer": held["text"], "correct": held["correct"]}
    return view


def _media(card: Card, *, revealed: bool) -> Json:
    return {"media": media_view(card["media"], card["media"]["url"], revealed=revealed)} if "media" in card else {}


def _hears(viewer: int | None, audience: Audience) -> bool:
    return audience is None or viewer in audience.get("only", ())
