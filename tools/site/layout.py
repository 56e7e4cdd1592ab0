"""The site's files: the server's page, marked as the site, and the packs."""

import html
import json
from collections.abc import Mapping, Sequence

from parlour.core.page_code import modules
from parlour.server.page_files import INDEX, lay_out
from tools.site.packs import Pack

# A static host sends no such header. Workers are not bound by this one.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' data: blob:; connect-src 'self'; worker-src 'self'; "
    "manifest-src 'self'; base-uri 'none'; form-action 'none'"
)
# The home page needs these and their imports. Listed in the page, they come
# together, and not by one round trip for each level of imports.
_FIRST_MODULES = ("app/main.js", "app/site.js")
_TITLE = b"<title>"
# The manifest names these by an address that never changes.
_ICONS = "static/icons/"


def site_files(
    sources: Mapping[str, bytes], packs: Mapping[str, Sequence[Pack]]
) -> dict[str, bytes]:
    """Return each file's content, by its path from the site's address."""
    listed = {
        use: [{"path": pack.path, "size": len(pack.content)} for pack in some]
        for use, some in packs.items()
    }
    marks = (
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}" />\n'
        f'<meta name="parlour-site" content="{html.escape(json.dumps(listed))}"'
        " />\n"
        '<link rel="stylesheet" href="static/browser/site.css" />\n'
    )
    for name in modules(_FIRST_MODULES, lambda name: sources[name].decode()):
        marks += f'<link rel="modulepreload" href="static/{name}" />\n'
    page = {n: c for n, c in sources.items() if not n.endswith(".d.ts")}
    page[INDEX] = page[INDEX].replace(_TITLE, marks.encode() + _TITLE)
    downloads = dict(pack for some in packs.values() for pack in some)
    version, files = lay_out(page, list(downloads))
    wanted = f"static/{version}/", _ICONS
    return downloads | {
        path: content
        for path, content in files.items()
        if "/" not in path or path.startswith(wanted)
    }
