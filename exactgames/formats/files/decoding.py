"""Reads the bytes of a file, and turns them into text in the encodings that editors and spreadsheets write."""

from contextlib import suppress
from os import PathLike, fspath
from pathlib import Path
from typing import BinaryIO

from exactgames import limits
from exactgames.errors import GameError, quoted

ENCODINGS = "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"
PLAIN = bytes(range(32, 127)) + b"\t\n\r"  # if a file has only these, its opening shows whether it is text
NOT_TEXT = "This is not a text file. Save it as CSV or plain text, in UTF-8."


def file_bytes(path: str | PathLike[str]) -> bytes:
    """Return the content of a file, or raise `GameError` if it cannot be read or is too large."""
    try:
        with Path(path).open("rb") as file:
            require_length(Path(path).stat().st_size)
            return stream_bytes(file)
    except GameError:
        raise
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise GameError(f"Cannot read {quoted(fspath(path), 200)}: {reason}. Check the path.") from None


def stream_bytes(stream: BinaryIO) -> bytes:
    """Read a stream to its end, but raise `GameError` as soon as it passes the limit on a file's size."""
    content = bytearray()
    while piece := stream.read(1 << 20):
        content += piece
        require_length(len(content))
    return bytes(content)


def require_length(size: int) -> None:
    limits.require_at_most(limits.FILE_BYTES, size, "bytes in a file", "Use a smaller game.")


def is_workbook(content: bytes) -> bool:
    """Tell whether the bytes are a zip archive, as an xlsx file is. An old or encrypted Excel file raises
    `GameError`.
    """
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise GameError("This is an old Excel file, or one with a password. Save it as xlsx or CSV.")
    return content.startswith(b"PK\x03\x04")


def plain_text(content: bytes) -> str:
    """Return the text of a file in UTF-8, and refuse any other file."""
    with suppress(UnicodeDecodeError):
        if b"\0" not in content:
            return content.decode("utf-8-sig")
    raise GameError(NOT_TEXT)


def decode(content: bytes) -> tuple[str, ...]:
    r"""Return the text of a file, followed by a note for the user if it was read as Windows-1252.

    chardet picks among `ENCODINGS`. If it finds binary data, this raises `GameError`.

    >>> decode("1 2\n3 4".encode("utf-16"))
    ('1 2\n3 4',)
    """
    try:
        import chardet
    except ImportError:  # as in a browser
        return (plain_text(content),)

    sample = content if content.translate(None, PLAIN) else content[:10_000]
    encoding = chardet.detect(
        sample.removesuffix(b"\x1a"),  # DOS's end-of-file mark is no part of the text
        include_encodings=ENCODINGS,
        max_bytes=limits.FILE_BYTES,  # by default, an accent after byte 200,000 would be missed
        compat_names=False,
    )["encoding"]
    if encoding is None:
        raise GameError(NOT_TEXT)
    try:
        text = content.decode(encoding, "replace" if encoding == "cp1252" else "strict")  # it leaves 5 bytes undefined
    except UnicodeDecodeError:
        raise GameError(NOT_TEXT) from None
    is_guess = encoding == "cp1252" and not text.isascii()
    return (text, "The file is not UTF-8, so it was read as Windows-1252.") if is_guess else (text,)
