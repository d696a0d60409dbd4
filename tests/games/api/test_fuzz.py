"""A short, seeded run of schemathesis over every route, with real tables to hit."""

from functools import cache
from urllib.parse import quote, urlencode

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from games.api.openapi.generator import document
from tests.games.api.client import Api
from tests.games.api.world import endpoints, make_people, make_world, undone

EXAMPLES = 12


@cache
def schema():
    return schemathesis.openapi.from_dict(document())


def send(api, case, path):
    """Through the tests' own client, which holds the answer to the schema."""
    url = case.path.removeprefix("/api/v1/").format(**{key: quote(str(value)) for key, value in path.items()})
    sent = case.as_transport_kwargs(base_url="http://testserver")
    query = urlencode(sent["params"] or {}, doseq=True, errors="surrogatepass")
    return api.send(case.method, f"{url}?{query}", sent.get("json"), **dict(case.headers or {}))


@pytest.mark.parametrize("endpoint", [endpoint for endpoint in endpoints() if endpoint.operation], ids=str)
def test_generated_requests_get_declared_answers(db, endpoint):
    people = make_people()
    api = Api(people["owner"])
    paths = [endpoint.arrange(make_world(people, stage)).path for stage in endpoint.stages]
    operation = schema()[endpoint.path][endpoint.method]
    cases = st.one_of(*(operation.as_strategy(generation_mode=mode) for mode in GenerationMode))

    @given(cases, st.sampled_from(paths), st.booleans())
    @settings(
        max_examples=EXAMPLES,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    def fuzz(case, real, fuzz_path):
        table = {"id": real["id"]} if endpoint.at_table else {}
        case.headers.pop("Authorization", None)
        with undone():
            answer = send(api, case, {**real, **case.path_parameters, **table} if fuzz_path else real)
        assert answer.status_code < 500

    fuzz()
