"""The table's API, on requests that schemathesis makes from its description. Nothing leaves the process."""

import pytest
import schemathesis
from hypothesis import settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from tests.app.test_table_api import FIRE, Seat, connect, duel
from vehenv_app.table.server import create_app

pytestmark = [pytest.mark.fuzz, pytest.mark.slow]
API = schemathesis.openapi.from_dict(create_app(None).openapi())
SOUND = {"encounter": duel(), "ship": "Raider", "order": FIRE, "changes": {"hp": 5}, "ships": [{"base": "scout_skiff"}]}
"""Without these, nearly every request would be refused at its first key."""


@pytest.fixture
def seat(tmp_path, monkeypatch):
    monkeypatch.setattr("vehenv_app.table.jobs.Jobs._run", lambda _, job, work: setattr(job, "state", "cancelled"))
    return Seat(connect(tmp_path), duel())


@API.parametrize()
@settings(max_examples=settings.default.max_examples // 10)
def test_no_request_breaks_the_server_or_its_description(case, seat):
    if "battle_id" in (case.path_parameters or {}):
        case.path_parameters["battle_id"] = seat.path.rpartition("/")[2]
    for part in (case.body, case.query):
        if isinstance(part, dict):
            sound = SOUND if len(str(part)) % 2 else {}
            part |= {key: each for key, each in (sound | {"revision": seat.get()["revision"]}).items() if key in part}
    checks = [not_a_server_error, status_code_conformance, response_schema_conformance]
    case.validate_response(case.call(app=seat.client.app, base_url="http://127.0.0.1:8741"), checks=checks)
    assert seat.get()["ships"]
