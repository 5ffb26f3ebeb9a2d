"""Schemathesis makes up requests from the OpenAPI schema, and checks the answers against it."""

import contextlib
import json
import random
from dataclasses import replace
from unittest import SkipTest
from urllib.parse import quote, urlencode

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis.errors import Unsatisfiable
from rest_framework.test import APIClient

from tests.safety.sound import sound_request
from tests.safety.world import DEPTH, undone
from tests.support import api_of

JSON, MULTIPART = "application/json", "multipart/form-data"
# Building an operation's examples is slow, so the suite fuzzes a few operations, and a deeper run takes them all.
IN_THE_SUITE = [
    "POST /api/games",
    "POST /api/wordgame/tournaments",
    "GET /api/tournaments/{ref}",
    "POST /api/matches/{match_id}/enter-score",
]


class Api:
    """Sends through Django's test client, so that nothing leaves the process or its transaction."""

    def __init__(self, world):
        # Importing it takes a while, which a run of other tests need not pay.
        import schemathesis

        self.world, self.faults, self.requests = world, {}, 0
        self.clients = {"visitor": APIClient()} | {role: api_of(user) for role, user in world.people.items()}
        document = json.loads(world.client("visitor").get("/api/schema?format=json").content)
        for operation in (operation for path in document["paths"].values() for operation in path.values()):
            # A form can say nothing that JSON cannot, files apart.
            if JSON in (bodies := operation.get("requestBody", {}).get("content", {})):
                operation["requestBody"]["content"] = {JSON: bodies[JSON]}
        self.operations = [result.ok() for result in schemathesis.openapi.from_dict(document).get_all_operations()]

    def send(self, operation, request):
        values = self.world.values_for(operation.path[1:]) | request.path
        path = operation.path.format_map({name: quote(str(v), errors="surrogatepass") for name, v in values.items()})
        query = urlencode(request.query, doseq=True, errors="surrogatepass")
        client = self.clients[request.role]
        client.raise_request_exception = False
        with undone():
            answer = client.generic(operation.method.upper(), f"{path}?{query}", *encoded(operation, request.body))
        self.requests += 1
        if fault := departure(operation, answer):
            self.faults.setdefault(operation.label, f"{operation.label} {request!a:.600}: {fault!s:.600}")
        return answer


def encoded(operation, body):
    if MULTIPART not in [each.media_type for each in operation.body] or not isinstance(body, dict):
        return json.dumps(body, default=repr), JSON
    fields = {}
    for name, value in body.items():
        if isinstance(value, SimpleUploadedFile):
            value.seek(0)
        elif data := getattr(value, "data", value if isinstance(value, bytes) else None):
            value = SimpleUploadedFile("made-up", data)
        else:
            value = [str(value).encode(errors="surrogatepass")]
        fields[ascii(name)[1:-1]] = value
    return encode_multipart(BOUNDARY, fields), MULTIPART_CONTENT


def departure(operation, answer):
    import requests
    import schemathesis
    from schemathesis.core.failures import FailureGroup
    from schemathesis.specs.openapi import checks

    wanted = [
        schemathesis.checks.not_a_server_error,
        checks.status_code_conformance,
        checks.content_type_conformance,
        checks.response_schema_conformance,
    ]
    headers = {name: [value] for name, value in answer.items()}
    sent = requests.Request(operation.method, "http://testserver/").prepare()
    response = schemathesis.Response(answer.status_code, headers, answer.content, sent, elapsed=0, verify=False)
    case = operation.Case(path_parameters={each.name: "1" for each in operation.path_parameters})
    try:
        case.validate_response(response, checks=wanted)
    except FailureGroup as failures:
        return repr(answer.exc_info[1]) if answer.exc_info else failures.exceptions[0]
    return None


def variations(sound, case, dice):
    """The made-up request whole, then each of its parts alone in a request that is otherwise sound."""
    query, path = case.query or {}, case.path_parameters or {}
    whole = replace(sound, query=query, body=case.body if case.media_type else {})
    yield whole
    yield replace(whole, role=dice.choice(["visitor", "guest", "stranger", "organiser"]))
    for part, made_up in (("path", path), ("query", query), ("body", case.body)):
        for name in made_up if isinstance(made_up, dict) else ():
            yield replace(sound, **{part: getattr(sound, part) | {name: made_up[name]}})


@pytest.fixture
def api(world, settings, fedapay):
    # Or the rate limits would answer in the operations' place.
    settings.CACHES = {"default": {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}}
    return Api(world)


def test_each_operation_can_succeed_and_then_answers_as_its_schema_says(world, api):
    refused = []
    for operation in api.operations:
        with undone():
            answer = api.send(operation, sound_request(world, operation.label))
        if answer.status_code >= 300:
            refused.append(f"{operation.label}: {answer.status_code} {answer.text:.200}")
    assert not refused, "Give each a request in tests/safety/sound.py:\n" + "\n".join(refused)
    assert not api.faults, "\n".join(api.faults.values())


@pytest.mark.timeout(240 * DEPTH)
def test_no_request_crashes_the_api_or_gets_an_answer_outside_its_schema(world, api):
    from schemathesis import GenerationMode

    dice, fuzzed = random.Random(1), set()

    def attempt(case):
        fuzzed.add(case.operation.label)
        for request in variations(sound, case, dice):
            api.send(case.operation, request)

    chosen = [operation for operation in api.operations if DEPTH > 1 or operation.label in IN_THE_SUITE]
    for operation in chosen:
        with undone():
            sound = sound_request(world, operation.label)
            for mode in GenerationMode:
                few = settings(max_examples=2 * DEPTH, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
                with contextlib.suppress(Unsatisfiable, SkipTest):  # Some operations take nothing that could be wrong.
                    few(given(operation.as_strategy(generation_mode=mode))(attempt))()
    print(f"{api.requests} requests to {len(fuzzed)} operations")
    assert not api.faults, "\n".join(api.faults.values())
    assert fuzzed == {operation.label for operation in chosen} >= set(IN_THE_SUITE)
