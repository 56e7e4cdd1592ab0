"""The page's types of the API. Running this module writes them."""

import json
import shutil
import subprocess
from pathlib import Path

from parlour.server.app import openapi

_ROOT = Path(__file__).parents[2]
FILE = _ROOT / "src" / "parlour" / "web" / "net" / "openapi.d.ts"


def generate():
    """Return the types that the server's OpenAPI document gives today."""
    tools = _ROOT / "node_modules" / ".bin"
    generator = shutil.which("openapi-typescript", path=tools)
    if generator is None:
        raise RuntimeError("`make lint` installs openapi-typescript; run it.")
    return subprocess.run(
        # A field with a default may be left out of a request.
        [generator, "--default-non-nullable=false"],
        input=json.dumps(openapi()),
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=True,
    ).stdout


if __name__ == "__main__":
    FILE.write_text(generate(), encoding="utf-8", newline="\n")
