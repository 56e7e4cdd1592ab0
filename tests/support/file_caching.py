"""Letting the tests' browser keep the page's files, which never change here.

The server has a browser ask about each file at each load, so that an upgrade
shows at once. Those questions would be most of the work of a browser's test.
"""

from starlette.datastructures import Headers, MutableHeaders

from parlour.server import process

_KEEP = "max-age=3600"


def allow_for(name):
    """Make this process's server allow it to whoever calls it by `name`."""
    build_app = process.build_app
    process.build_app = lambda *parts: _allowing(build_app(*parts), name)


def _allowing(app, name):
    async def answer(scope, receive, send):
        async def marking(message):
            if message.get("status") == 200:
                MutableHeaders(scope=message)["cache-control"] = _KEEP
            await send(message)

        is_file = scope.get("path", "").startswith("/static/")
        may_keep = is_file and name in Headers(scope=scope).get("host", "")
        await app(scope, receive, marking if may_keep else send)

    return answer
