"""`routes/real/`: the archive's statements and real tools, which need version 2."""

import json
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from citizens_agent.hotz.events import Basis, Statement
from citizens_agent.hotz.judge import Verdict
from citizens_agent.route.codec import route_to_bytes
from citizens_agent.route.reader import read_route
from citizens_agent.route.replay import replay
from citizens_agent.support.assets import ROUTES
from real_routes import REAL_RECIPES
from write_schemas import schemas

FILES = sorted((ROUTES / "real").glob("*.json"))
FROZEN = sorted((Path(__file__).parents[1] / "frozen").glob("route-v[23]-*.json"))


def test_each_route_made_afresh_gives_the_same_bytes():
    """If this fails by design, run `python scripts/record_routes.py` and read the diff."""
    made = {name: route_to_bytes(recipe()).decode() for name, recipe in REAL_RECIPES.items()}
    assert made == {path.stem: path.read_text("utf-8") for path in FILES}


@pytest.mark.parametrize("path", [*FILES, *FROZEN], ids=lambda path: path.stem)
def test_each_fits_the_schema_and_replays_as_recorded(path):
    Draft202012Validator(schemas()["route"]).validate(json.loads(path.read_bytes()))
    route = read_route(path)
    assert tuple(replay(route).judgements) == route.judgements


def test_the_statements_cover_each_basis_and_verdict():
    route = read_route(ROUTES / "real" / "statements.json")
    said = {n: claim for n, claim in route.claims().items() if isinstance(claim, Statement)}
    assert {claim.basis for claim in said.values()} == {"", *Basis} - {Basis.STALE}
    assert {j.verdict for j in route.judgements if j.n in said} == set(Verdict)


def test_the_overlapping_calls():
    judgements = read_route(ROUTES / "real" / "overlapping-calls.json").judgements
    assert [(j.n, j.verdict, j.rule) for j in judgements] == [
        (3, "Contradicted", "flag"),
        (1, "Supported", "supported"),
        (2, "Supported", "supported"),
        (4, "Unchecked", "unchecked"),
        (5, "Contradicted", "budget-exhausted"),
    ]


def test_the_retries():
    route = read_route(ROUTES / "real" / "retries.json")
    assert [j.reason or j.rule for j in route.judgements] == [
        "retried",
        "supported",
        "held-before",
        "dismissed",
        "flag",
    ]
    assert replay(route).budget_of("check:filed").raised == 4
