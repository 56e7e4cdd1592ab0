"""The page's files, which are compressed once and sent from memory."""

import asyncio
import gzip
import os

import pytest
from starlette.exceptions import HTTPException

from parlour.core.files import PAGE_FOLDER
from parlour.server.page_files import PageFiles

PATH = "/static/app/main.js"


@pytest.mark.parametrize("encoding", ["gzip", "identity"])
def test_a_file_comes_whole_and_then_as_not_modified(server, encoding):
    asked = {"Accept-Encoding": encoding}
    answer = server.http.get(PATH, headers=asked)
    assert answer.content == (PAGE_FOLDER / "app" / "main.js").read_bytes()
    assert answer.headers.get("Content-Encoding", "identity") == encoding
    asked["If-None-Match"] = answer.headers["ETag"]
    assert server.http.get(PATH, headers=asked).status_code == 304
    assert server.http.post(PATH, headers=asked).status_code == 405


def test_an_edit_shows_and_nothing_outside_the_folder_does(tmp_path):
    (folder := tmp_path / "page").mkdir()
    (tmp_path / "secret").touch()
    files = PageFiles(folder)

    def get(path):
        scope = {"method": "GET", "headers": [(b"accept-encoding", b"gzip")]}
        answer = asyncio.run(files.get_response(path, scope))
        return gzip.decompress(answer.body)

    for when, content in enumerate([b"old", b"new"]):
        (folder / "a.js").write_bytes(content)
        os.utime(folder / "a.js", (when, when))
        assert get("a.js") == content
    for path in ("../secret", str(tmp_path / "secret"), ".", "\0", "a" * 999):
        with pytest.raises(HTTPException, match="404"):
            get(path)


def test_no_script_has_a_look_behind_which_safari_15_cannot_parse():
    for script in PAGE_FOLDER.rglob("*.js"):
        text = script.read_text(encoding="utf-8")
        assert not any(sign in text for sign in ("(?<=", "(?<!")), script.name
