"""Writes the site that needs no server to a folder."""

import shutil
from argparse import ArgumentParser
from pathlib import Path

from parlour.core.files import MEGABYTE, PAGE_FOLDER
from parlour.server.page_files import read_sources
from tools.site.layout import site_files
from tools.site.licences import licences
from tools.site.runtime import ROOT, build_packs, wheels

CACHE = ROOT / "build" / "site-cache"
# This tells GitHub Pages to publish the files as they are.
_NO_JEKYLL = ".nojekyll"


def build(folder: Path, page: Path = PAGE_FOLDER) -> int:
    """Write the site in place of an earlier one; return its size in bytes."""
    CACHE.mkdir(parents=True, exist_ok=True)
    sources = read_sources(page) | {"licences.json": licences(wheels(CACHE))}
    files = site_files(sources, build_packs(CACHE))
    files[_NO_JEKYLL] = b""
    # Only an earlier build is cleared, never a folder of somebody else's.
    if (folder / _NO_JEKYLL).exists() and (folder / "worker.js").exists():
        shutil.rmtree(folder / "static", ignore_errors=True)
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    return sum(map(len, files.values()))


def main() -> None:
    """Build the site, and say where it is."""
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default="build/site")
    folder = parser.parse_args().folder
    print(f"The site is in {folder} ({build(folder) / MEGABYTE:.1f} MB).")


if __name__ == "__main__":
    main()
