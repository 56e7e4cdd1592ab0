"""Reading text as people really save it, and writing it atomically."""

import contextlib
import errno
import os
import stat
from collections.abc import Iterable
from pathlib import Path

from parlour.core.errors import BadFile

StrPath = str | os.PathLike[str]
MEGABYTE = 1_000_000
# The files of the page, which ship inside the package.
PAGE_FOLDER = Path(__file__).parents[1] / "web"
UTF_8 = "utf-8"
# These are UTF-8 too, to whoever saved the file.
_KINDS_OF_UTF_8 = frozenset({"ascii", UTF_8, "utf-8-sig"})
# Besides UTF-8, a save or a position may be in one of these.
_SAVED_IN = ("cp1252", "utf-16", "utf-32")


def data_folder() -> Path:
    """Return the user's data folder, which may not exist yet."""
    # Imported late, since most piped games never ask.
    import platformdirs

    return platformdirs.user_data_path("parlour", appauthor=False)


def check_size(size: int, limit: int) -> None:
    """Raise BadFile if `size` bytes is more than `limit`."""
    if size > limit:
        raise BadFile(
            "The file is over the limit of {size} MB.", size=limit // MEGABYTE
        )


def read_bytes(path: StrPath, limit: int) -> bytes:
    """Return an ordinary file of at most `limit` bytes, or raise BadFile."""
    try:
        # Looking first matters: merely opening a pipe can block for ever.
        status = Path(path).stat()
        if stat.S_ISDIR(status.st_mode):
            raise BadFile("That is a folder, not a file.")
        if not stat.S_ISREG(status.st_mode):
            raise BadFile("That is a device or a pipe, not a file.")
        check_size(status.st_size, limit)
        with Path(path).open("rb") as file:
            data = file.read(limit + 1)
    except BadFile:
        raise
    except OSError as error:
        raise BadFile(
            "The file cannot be read: {cause}.", cause=error.strerror
        ) from None
    except ValueError:
        raise BadFile("This system does not allow that file name.") from None
    check_size(len(data), limit)
    return data


def decode(data: bytes) -> str:
    """Return a save or a position as text, whichever editor wrote it."""
    text, _ = decode_among(data, _SAVED_IN)
    return text


def decode_among(data: bytes, others: Iterable[str]) -> tuple[str, str]:
    """Return `data` as text with newlines, and the name of its encoding.

    That is UTF-8, or else the likeliest of `others`.
    """
    # Imported late, so that a game which reads no file starts soon.
    import chardet

    found = chardet.detect(
        data,
        max_bytes=max(1, len(data)),
        include_encodings=_KINDS_OF_UTF_8.union(others),
        compat_names=False,
    )
    # chardet names no encoding for a short file with one control character.
    encoding = found["encoding"] or UTF_8
    with contextlib.suppress(UnicodeDecodeError):
        if "\0" not in (text := data.decode(encoding)):
            name = UTF_8 if encoding in _KINDS_OF_UTF_8 else encoding
            return with_newlines(text), name
    raise BadFile(
        "The file is not text in UTF-8, Windows-1252, or UTF-16 with a "
        "byte-order mark."
    )


def with_newlines(text: str) -> str:
    """Return `text` with each kind of line end as a newline."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def write_text(path: StrPath, text: str) -> None:
    """Replace `path` with UTF-8 `text`, all or nothing; may raise OSError."""
    write_bytes(path, text.encode())


def write_bytes(path: StrPath, data: bytes) -> None:
    """Replace `path` with `data`, all or nothing; may raise OSError."""
    try:
        # Writing through a link keeps the link.
        target = Path(os.path.realpath(path))
        mode = _mode_to_keep(target)
    except ValueError:
        raise OSError(
            errno.EINVAL, "This system does not allow that file name"
        ) from None
    if os.fspath(path).endswith(("/", os.sep)):
        raise OSError(errno.EISDIR, "That names a folder, not a file")
    temporary = target.with_name(f".parlour-{os.urandom(8).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            if mode is not None:
                temporary.chmod(mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(target)
    finally:
        with contextlib.suppress(OSError):
            temporary.unlink()
    sync_folder(target.parent)


def _mode_to_keep(target: Path) -> int | None:
    try:
        mode = target.stat().st_mode
    except FileNotFoundError:
        return None
    # A rename would succeed in both cases, and destroy what it should not.
    if not stat.S_ISREG(mode):
        raise OSError(errno.EINVAL, "That is not an ordinary file")
    if not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, "The file is read-only")
    return stat.S_IMODE(mode)


def sync_folder(folder: Path) -> None:
    """Put a folder's list of names on the disk, where the system can."""
    # Windows and some network drives cannot, and the file is whole by now.
    with contextlib.suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
