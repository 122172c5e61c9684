"""Saves files so that a failure never leaves one half written, nor some of them new and the others old."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from exactgames.errors import GameError, quoted
from exactgames.formats.files.signals import stops_held


def require_writable(path: Path, source: str) -> None:
    """Refuse, before the work starts, an output path that is a folder, lies in no folder, or is the input `source`."""
    name = quoted(str(path), 200)
    try:
        if path.is_dir():
            raise GameError(f"Cannot write {name}: it is a folder. Name a file.")
        if not path.resolve().parent.is_dir():
            raise GameError(f"Cannot write {name}: its folder does not exist. Create it, or name another.")
        if path.exists() and os.path.exists(source) and path.samefile(source):  # noqa: PTH110 (the source may be text)
            raise GameError(f"{name} is one of the inputs, which would be lost. Name another.")
    except OSError as error:
        raise GameError(f"Cannot write {name}: {error.strerror}. Name another file.") from None


def write_file(path: Path, content: bytes) -> None:
    """Replace a file in one step, so that a failed or interrupted run leaves the old one as it was."""
    write_files({path: content})


def write_files(files: Mapping[Path, bytes], *, makes_folders: bool = False, obsolete: Sequence[Path] = ()) -> None:
    """Replace several files and remove the `obsolete` ones, or else leave all of them as they were.

    Every file is first written in full as a draft beside its path. Only then are the drafts renamed, in the given
    order, and Ctrl-C waits until that is over. A failure or an interruption before then removes the drafts.
    """
    streams = [path for path in files if os.path.exists(path) and not os.path.isfile(path)]  # noqa: PTH110, PTH113
    for path in streams:  # a pipe or a device cannot be replaced, and Ctrl-C must work while it blocks
        with writing(path):
            path.write_bytes(files[path])
    with stops_held() as stops, ExitStack() as undoing:
        drafts = dict[Path, Path]()
        for path in (each for each in files if each not in streams):
            with writing(path):
                if makes_folders:
                    make_folder(path.parent, undoing)
                drafts[path] = drafted(path.resolve(), files[path], undoing)
            if stops:
                return
        for path in obsolete:
            with writing(path):
                path.unlink(missing_ok=True)
        for path, draft in drafts.items():
            with writing(path):
                draft.replace(path.resolve())
        undoing.pop_all()


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn a failure of the system into a `GameError` that names the path."""
    try:
        yield
    except OSError as error:
        raise GameError(f"Cannot write {quoted(str(path), 200)}: {error.strerror}. Name another place.") from None


def make_folder(folder: Path, undoing: ExitStack) -> None:
    """Make a folder and those above it. `undoing` removes the new ones again."""
    for each in reversed([folder, *folder.parents]):
        if not each.exists():
            each.mkdir(exist_ok=True)
            undoing.callback(discard, each)


def drafted(path: Path, content: bytes, undoing: ExitStack) -> Path:
    """Write a temporary file beside the path, with the permissions of any file there. `undoing` removes it again."""
    draft = path.with_name(f".{os.urandom(8).hex()}.part")
    with draft.open("xb") as file:
        undoing.callback(discard, draft)
        if path.exists():
            path.open("ab").close()  # fails on a read-only file, which a rename would overwrite
            draft.chmod(path.stat().st_mode)
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    return draft


def discard(path: Path) -> None:
    """Remove a draft or an empty folder. A failure to do so must not hide the failure that called for it."""
    with suppress(OSError):
        path.rmdir() if path.is_dir() else path.unlink()
