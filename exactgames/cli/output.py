"""Writes results to standard output and to files."""

import io
import os
import sys
from pathlib import Path
from typing import Any

from exactgames.errors import GameError, quoted
from exactgames.report import Reportable


def rendered(result: Reportable, form: str, full: bool) -> str:
    return result.json() if form == "json" else result._render(form, full)


def picture(solution: Any, suffix: str) -> bytes:
    content = io.BytesIO()
    solution.plot().savefig(content, format=suffix[1:].lower(), dpi=150)
    return content.getvalue()


def json_text(data: Any, margin: str = "") -> str:
    """JSON with each innermost list on one line, so that a matrix looks like one."""
    import json

    inner = margin + "  "
    if isinstance(data, dict) and data:
        items = [f"{inner}{json.dumps(key)}: {json_text(value, inner)}" for key, value in data.items()]
        return "{\n" + ",\n".join(items) + f"\n{margin}}}"
    if isinstance(data, list) and data and isinstance(data[0], list | dict):
        # A short list has room to open out; the items of a long one get a line each.
        items = [json_text(item, inner) if len(data) <= 2 else json.dumps(item) for item in data]
        return "[\n" + ",\n".join(inner + item for item in items) + f"\n{margin}]"
    return json.dumps(data)


def emit(text: str, end: str = "\n") -> None:
    """Print a result, spelling out what the terminal's encoding lacks."""
    encoding = sys.stdout.encoding or "utf-8"
    try:
        print(text.encode(encoding, "backslashreplace").decode(encoding), end=end, flush=True)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python would fail again as it exits
        if isinstance(error, BrokenPipeError):
            raise SystemExit(141) from None
        raise GameError(f"Cannot write to standard output: {error.strerror}.") from None


def require_writable(path: Path, source: str) -> None:
    """Refuse a hopeless output path before the work starts."""
    name = quoted(str(path), 200)
    try:
        if path.is_dir():
            raise GameError(f"Cannot write {name}: it is a folder. Name a file.")
        if not path.resolve().parent.is_dir():
            raise GameError(f"Cannot write {name}: its folder does not exist. Create it, or name another.")
        if path.exists() and os.path.exists(source) and path.samefile(source):  # noqa: PTH110 (the source may be text)
            raise GameError(f"{name} is the game's own file, which would be lost. Name another.")
    except OSError as error:
        raise GameError(f"Cannot write {name}: {error.strerror}. Name another file.") from None


def write_file(path: Path, content: bytes) -> None:
    """Replace a file in one step, so that a failed or interrupted run leaves the old one as it was."""
    try:
        if path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
            path.write_bytes(content)
        else:
            replace(path.resolve(), content)
    except OSError as error:
        raise GameError(f"Cannot write {quoted(str(path), 200)}: {error.strerror}. Name another file.") from None


def replace(path: Path, content: bytes) -> None:
    draft = path.with_name(f".{os.urandom(8).hex()}.part")
    try:
        with draft.open("xb") as file:
            if path.exists():
                path.open("ab").close()  # fails on a read-only file, which a rename would overwrite
                draft.chmod(path.stat().st_mode)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
