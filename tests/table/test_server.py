"""The local server's limits, and the command."""

import json
import zipfile
from http.client import HTTPConnection

import pytest
from click.testing import CliRunner

from scythe_rules.cli import cli
from scythe_rules.table.server import MOST_BYTES, Server
from scythe_rules.table.site import PYODIDE
from tests.table.screens import serving

FORM = json.dumps({"do": "form", "kind": "play"})


@pytest.fixture(scope="module")
def server():
    with serving(found := Server("127.0.0.1", 0)):
        yield found


@pytest.mark.parametrize(
    ("path", "body", "headers", "status"),
    [
        ("/", None, {}, 200),
        ("/answer", FORM, {}, 200),
        ("/../server.py", None, {}, 404),
        ("/answer", FORM, {"Origin": "http://example.org"}, 403),
        ("/", None, {"Host": "example.org"}, 403),
        ("/answer", FORM, {"Content-Type": "text/plain"}, 400),
        ("/answer", "", {"Content-Length": str(MOST_BYTES + 1)}, 413),
        ("/answer", "", {"Content-Length": "-1"}, 413),
    ],
)
def test_it_answers_only_its_own_page(server, path, body, headers, status):
    connection = HTTPConnection("127.0.0.1", server.server_port)
    headers = {"Content-Type": "application/json"} | headers
    connection.request("GET" if body is None else "POST", path, body, headers)
    assert connection.getresponse().status == status
    connection.close()


def table(*arguments):
    return CliRunner().invoke(cli, ["table", *map(str, arguments)])


def test_a_port_that_is_taken(server):
    assert "running already" in table("--port", server.server_port).output


def test_a_site_holds_the_library_and_writes_over_nothing_else(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "holds other files" in table("-o", tmp_path).output
    assert table("-o", tmp_path / "site").exit_code == 0
    assert PYODIDE in (tmp_path / "site" / "settings.js").read_text()
    names = zipfile.ZipFile(tmp_path / "site" / "library.zip").namelist()
    assert {"scythe_rules/engine/play.py", "attrs/__init__.py", "six.py"} <= {*names}
    assert not [name for name in names if name.endswith((".so", ".pyc"))]
