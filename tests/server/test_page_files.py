"""The page's files, which are sent from memory as one version."""

import json
import re
import subprocess

import pytest

from parlour.core.files import PAGE_FOLDER
from parlour.server.page_files import read_edition
from tests.support.docs import ROOT

PATH = "/static/app/main.js"
# Prints the names of the scripts whose two texts differ by more than comments.
COMPARE = """
const ts = require("typescript");
const printer = ts.createPrinter({ removeComments: true });
const bare = (text) => printer
  .printFile(ts.createSourceFile("a.js", text, 99)).replace(/\\s+/g, "");
for (const [name, a, b] of JSON.parse(require("fs").readFileSync(0))) {
  if (bare(a) !== bare(b)) console.log(name);
}
"""


@pytest.mark.parametrize("encoding", ["gzip", "identity"])
def test_a_file_comes_whole_and_then_as_not_modified(server, encoding):
    asked = {"Accept-Encoding": encoding}
    answer = server.http.get(PATH, headers=asked)
    assert answer.content == (PAGE_FOLDER / "app" / "main.js").read_bytes()
    assert answer.headers.get("Content-Encoding", "identity") == encoding
    asked["If-None-Match"] = answer.headers["ETag"]
    assert server.http.get(PATH, headers=asked).status_code == 304
    assert server.http.post(PATH, headers=asked).status_code == 405


@pytest.mark.parametrize("path", ["%2e%2e/__init__.py", "app", "%00", ""])
def test_nothing_but_the_page_s_files_is_sent(server, path):
    assert server.http.get(f"/static/{path}").status_code == 404


def test_the_version_follows_the_files_names_and_content(tmp_path):
    for name in ("index.html", "manifest.webmanifest", "a.js"):
        (tmp_path / name).write_text("old")
    first = read_edition(tmp_path).version
    (tmp_path / "a.js").write_text("new")
    edited = read_edition(tmp_path).version
    (tmp_path / "a.js").write_text("old")
    assert read_edition(tmp_path).version == first
    (tmp_path / "a.js").rename(tmp_path / "b.js")
    assert len({first, edited, read_edition(tmp_path).version}) == 3


def test_only_the_present_version_s_files_are_sent_and_kept(server):
    page = server.http.get("/")
    version = page.headers["Parlour-Page"]
    assert set(re.findall(r'"static/(\w+)', page.text)) == {version}
    assert page.headers["Cache-Control"] == "no-cache"
    present = server.http.get(f"/static/{version}/app/main.js")
    assert present.headers["Cache-Control"] == "max-age=31536000, immutable"
    old = server.http.get("/static/0123456789ab/app/main.js")
    assert (old.status_code, old.headers["Cache-Control"]) == (404, "no-cache")


@pytest.mark.parametrize(
    "asked", [{"Referer": "http://localhost/"}, {"Sec-Fetch-Dest": "script"}]
)
def test_a_tab_from_before_versions_gets_no_new_code(server, asked):
    assert server.http.get(PATH, headers=asked).status_code == 404
    assert server.http.get("/static/icon.svg", headers=asked).is_success


@pytest.mark.long
def test_the_scripts_that_are_served_have_lost_only_comments():
    version, files = read_edition(PAGE_FOLDER)
    scripts = [
        (name, text.decode(), files[name.replace(f"{version}/", "")].decode())
        for name, text in files.items()
        if version in name and name.endswith(".js")
    ]
    assert any(served != source for _, served, source in scripts)
    command, given = ["node", "-e", COMPARE], json.dumps(scripts).encode()
    assert not subprocess.check_output(command, input=given, cwd=ROOT)


def test_no_script_has_a_look_behind_which_safari_15_cannot_parse():
    for script in PAGE_FOLDER.rglob("*.js"):
        text = script.read_text(encoding="utf-8")
        assert not any(sign in text for sign in ("(?<=", "(?<!")), script.name
