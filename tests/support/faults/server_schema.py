"""Schemathesis holds our own server to the OpenAPI document that it serves."""

import re
import subprocess
import sys
from pathlib import Path

from tests.support.reviews import as_file, awaited, missed_pair, upload
from tests.support.server import UNLIMITED, Server
from tests.support.sheets import Sheet

# A request that fits the document may still break a game's rules, so the
# check that all such requests are accepted is left out.
_CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_schema_conformance",
)
# With a real table, sheet and review, requests get past the first 404.
_CONFIG = """
[parameters]
"path.code" = "{code}"
"path.id" = "{review}"

[[operations]]
include-path-regex = "^/api/sheets/"
parameters = {{ "path.code" = "{sheet}" }}

[[operations]]
include-path-regex = "^/api/tables/.*/close$"
parameters = {{ "path.code" = "{room}" }}

[[operations]]
include-path-regex = "^/api/puzzles/"
parameters = {{ "path.id" = "today" }}
"""


def run(folder: Path, game: str, phases: str, examples: int, seed: int) -> int:
    """Call the routes, as a player who hosts; return how many calls."""
    with Server(folder / "tables", *UNLIMITED) as server:
        player = server.player("A")
        table = server.table(game, hints=True, player=player)
        room = server.table(game, guests=[], player=player)
        sheet = Sheet(server, player=player)
        asked = upload(server, as_file(missed_pair()))
        awaited(server, asked)
        (folder / "schemathesis.toml").write_text(
            _CONFIG.format(
                code=table.code,
                room=room.code,
                sheet=sheet.code,
                review=asked.json()["id"],
            )
        )
        ended = subprocess.run(
            [
                Path(sys.executable).with_name("schemathesis"),
                "run",
                f"{server.url}/openapi.json",
                f"--header=Authorization: Bearer {player}",
                # Either would leave the other routes nothing but refusals.
                "--exclude-path-regex=/(forget|resign)$",
                f"--checks={','.join(_CHECKS)}",
                f"--phases={phases}",
                f"--max-examples={examples}",
                f"--seed={seed}",
                "--generation-database=none",
                "--no-color",
            ],
            cwd=folder,
            capture_output=True,
            text=True,
            check=False,
        )
    assert ended.returncode == 0, ended.stdout + ended.stderr
    return int(re.search(r"(\d+) generated", ended.stdout)[1])
