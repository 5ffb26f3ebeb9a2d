"""Schemathesis makes up requests from the OpenAPI schema, and checks the answers against it."""

import contextlib
import json
import random
from unittest import SkipTest
from urllib.parse import quote, urlencode

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis.errors import Unsatisfiable

from tests.safety.world import DEPTH, undone
from tests.support import api_of

# Building an operation's examples is slow, so the suite takes a few operations, and a deeper run takes them all.
IN_THE_SUITE = [
    "POST /api/games",
    "POST /api/wordgame/tournaments",
    "GET /api/tournaments/{ref}",
    "POST /api/matches/{match_id}/enter-score",
]


def send(api, case, path):
    """Through Django's test client, so that nothing leaves the process or its transaction."""
    query = urlencode(case.query or {}, doseq=True, errors="surrogatepass")
    body = json.dumps(case.body, default=repr) if case.media_type == "application/json" else ""
    return api.generic(case.method, f"{path}?{query}", body, "application/json")


@pytest.mark.timeout(240 * DEPTH)
def test_no_request_crashes_the_api_or_gets_an_answer_outside_its_schema(world):
    # Importing it takes a while, which a run of other tests need not pay.
    import requests
    import schemathesis
    from schemathesis.core.failures import FailureGroup
    from schemathesis.specs.openapi import checks

    document = json.loads(world.client("visitor").get("/api/schema?format=json").content)
    for operations in document["paths"].values():
        for operation in operations.values():
            if "application/json" in (bodies := operation.get("requestBody", {}).get("content", {})):
                operation["requestBody"]["content"] = {"application/json": bodies["application/json"]}
    operations = [result.ok() for result in schemathesis.openapi.from_dict(document).get_all_operations()]
    wanted = [
        schemathesis.checks.not_a_server_error,
        checks.status_code_conformance,
        checks.content_type_conformance,
        checks.response_schema_conformance,
    ]
    clients = [api_of(world.insider), api_of(world.people["organiser"])]
    faults, succeeded = {}, set()

    def attempt(case):
        made_up = {
            name: quote(str(value), errors="surrogatepass") for name, value in (case.path_parameters or {}).items()
        }
        real = world.values_for(case.path[1:])
        for api, values in zip(
            clients, [made_up | real, (made_up | real) if dice.random() < 0.7 else made_up], strict=True
        ):
            api.raise_request_exception = False
            with undone():
                answer = send(api, case, case.path.format_map(values))
            if answer.status_code < 300:
                succeeded.add(case.operation.label)
            response = schemathesis.Response(
                answer.status_code,
                {name: [value] for name, value in answer.items()},
                answer.content,
                requests.Request(case.method, "http://testserver/").prepare(),
                elapsed=0,
                verify=False,
            )
            try:
                case.validate_response(response, checks=wanted)
            except FailureGroup as failures:
                cause = answer.exc_info[1] if answer.exc_info else failures.exceptions[0]
                faults.setdefault(
                    case.operation.label, f"{values.keys() & made_up.keys()} {case.query} {case.body!a}: {cause!s:.600}"
                )

    dice = random.Random(1)
    chosen = [operation for operation in operations if DEPTH > 1 or operation.label in IN_THE_SUITE]
    assert len(chosen) >= len(IN_THE_SUITE)
    for operation in chosen:
        for mode in schemathesis.GenerationMode:
            few = settings(max_examples=2 * DEPTH, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
            with contextlib.suppress(Unsatisfiable, SkipTest):  # Some operations take nothing that could be wrong.
                few(given(operation.as_strategy(generation_mode=mode))(attempt))()
    print(f"{len(succeeded)} of {len(chosen)} operations succeeded at least once")
    assert not faults, "\n".join(f"{label} {fault}" for label, fault in faults.items())
    assert succeeded
