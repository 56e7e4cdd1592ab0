"""The push services that the server may send to, and no other address."""

import re
from collections.abc import Sequence
from types import MappingProxyType

from parlour.core.errors import BadInput

_LABEL = r"[a-z0-9-]+"
# The origins of each browser maker's service. The names are stored.
_KNOWN = MappingProxyType(
    {
        "google": r"https://(fcm\.googleapis\.com|jmt17\.google\.com)",
        "mozilla": r"https://updates\.push\.services\.mozilla\.com",
        "apple": rf"https://{_LABEL}\.push\.apple\.com",
        "microsoft": rf"https://{_LABEL}\.notify\.windows\.com",
    }
)
_PORT = r"(:[1-9][0-9]{0,4})?"
_OWN_ORIGIN = re.compile(
    rf"https://{_LABEL}(\.{_LABEL})*{_PORT}"
    rf"|http://(127\.0\.0\.1|localhost){_PORT}"
)
# The slash ends the origin for every reader of URLs, so none can be made to
# find another host in what follows.
_PATH = r"/[A-Za-z0-9._~%:/?&=+@!$,;*()-]*"


class PushServices:
    """The browsers' own services, and those that the owner allows."""

    def __init__(self, own_origins: Sequence[str]) -> None:
        own = [_checked(origin) for origin in own_origins]
        origins = _KNOWN | {origin: re.escape(origin) for origin in own}
        self._endpoints = {
            name: re.compile(origin + _PATH) for name, origin in origins.items()
        }

    @property
    def names(self) -> list[str]:
        """What the store calls each service."""
        return list(self._endpoints)

    def name_of(self, endpoint: str) -> str:
        """Return the service that an endpoint is at, or raise BadInput."""
        for name, pattern in self._endpoints.items():
            if pattern.fullmatch(endpoint):
                return name
        raise BadInput(
            "This browser's push service is not one that the server knows. "
            "The server's owner can allow it with --push-service."
        )


def _checked(typed: str) -> str:
    origin = typed.lower().removesuffix("/")
    if not _OWN_ORIGIN.fullmatch(origin):
        raise BadInput(
            "--push-service needs an origin with no path, such as "
            "https://push.example.org. Only 127.0.0.1 and localhost may have "
            "plain http."
        )
    is_https = origin.startswith("https:")
    return origin.removesuffix(":443" if is_https else ":80")
