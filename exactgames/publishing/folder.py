"""Writes a book's files into a folder, so that nothing is lost and nothing is written twice.

A manifest in the folder holds a digest of each file as it was written, so a later run can tell an author's changes
from its own work. It also keeps the `Entry` of each question.
"""

import hashlib
import json
from itertools import count
from pathlib import Path, PurePosixPath

from exactgames.errors import GameError, quoted, warn
from exactgames.formats.files.saving import write_files, writing
from exactgames.publishing.edition import Entry, Files

FORMAT = 1


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class Folder:
    """The folder of one format of a book. `entries` holds what earlier runs published there, by slug.

    Nothing in the folder changes until `save`, so that a run which fails or is interrupted leaves the earlier book.
    """

    def __init__(self, path: Path, form: str) -> None:
        self.path, self.manifest = path, path / f".exactgames-{form}.json"
        self.digests: dict[str, str] = {}
        self.entries: dict[str, Entry] = {}
        self.written, self.unchanged, self.removed = list[str](), list[str](), list[str]()
        self.pending: Files = {}
        self.unwanted = set[str]()
        with writing(path):
            nearest = next(each for each in (path, *path.absolute().parents) if each.exists())
            if not nearest.is_dir():
                raise GameError(f"Cannot write into {quoted(str(nearest), 200)}: it is a file. Name a folder.")
            if self.manifest.exists():
                self.read_manifest()

    def read_manifest(self) -> None:
        try:
            content = json.loads(self.manifest.read_bytes())
            self.digests = {path: str(text) for path, text in content["files"].items() if is_inside(path)}
            self.entries = {slug: Entry(**entry) for slug, entry in content["entries"].items()}
            is_known = content["format"] == FORMAT
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            is_known = False
        if not is_known:
            raise GameError(
                f"{quoted(str(self.manifest), 200)} is damaged, or comes from a later version. "
                "Delete it, and the book will be written afresh."
            )

    def intact(self, name: str) -> bytes | None:
        """Return the content of a file that is as this or an earlier run left it, and otherwise None."""
        if name in self.pending:
            return self.pending[name]
        content = (self.path / name).read_bytes() if name in self.digests and (self.path / name).is_file() else None
        return content if content is not None and digest(content) == self.digests[name] else None

    def write(self, files: Files) -> None:
        """Have `save` write these files."""
        self.pending |= files

    def remove_all_but(self, wanted: set[str]) -> None:
        """Have `save` remove the files of earlier runs that the book no longer has, unless somebody changed them."""
        self.unwanted = self.digests.keys() - wanted

    def save(self) -> None:
        """Make all the changes at once. The manifest comes last, so it never lists a file that is still to come."""
        changes = dict[Path, bytes]()
        for name, content in self.pending.items():
            with writing(self.path / name):
                changes |= self.changes_for(name, content)
            self.digests[name] = digest(content)
        for name in sorted(self.unwanted):
            with writing(self.path / name):
                self.removed += [name] if self.intact(name) is not None else []
            del self.digests[name]
        entries = {slug: entry._asdict() for slug, entry in self.entries.items()}
        manifest = json.dumps({"format": FORMAT, "files": self.digests, "entries": entries}, indent=1).encode()
        if self.digests and not (self.manifest.exists() and self.manifest.read_bytes() == manifest):
            changes[self.manifest] = manifest
        write_files(changes, makes_folders=True, obsolete=[self.path / name for name in self.removed])

    def changes_for(self, name: str, content: bytes) -> dict[Path, bytes]:
        """Return what to write so that a file has this content. One that this program did not write is put aside."""
        target = self.path / name
        present = target.read_bytes() if target.exists() else None
        if present == content:
            self.unchanged.append(name)
            return {}
        self.written.append(name)
        if present is None or digest(present) == self.digests.get(name):
            return {target: content}
        spares = (target.with_name(f"{target.name}.edited{k if k > 1 else ''}") for k in count(1))
        spare = next(each for each in spares if not each.exists())
        warn(f"{target} was not as this command left it. That version is kept as {spare.name}.")
        return {spare: present, target: content}


def is_inside(path: str) -> bool:
    """Tell whether a path from a manifest stays inside its folder."""
    return not (PurePosixPath(path).is_absolute() or ".." in PurePosixPath(path).parts or set(path) & set("\\:"))
