"""Publishes a book: solves each question, and writes its files and then those that bind them together."""

from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from types import MappingProxyType

from exactgames.aliases import Json
from exactgames.core.certified import verdict_keys
from exactgames.core.gate import Gate, warning
from exactgames.errors import GameError, InternalError, counted, quoted, warnings_about
from exactgames.progress import announce
from exactgames.publishing.book import Book, name_in, question_in, read_book, slug_of
from exactgames.publishing.edition import Edition, Entry, Files, record_of
from exactgames.publishing.folder import Folder
from exactgames.publishing.latex_edition import LatexEdition
from exactgames.publishing.markdown_edition import MarkdownEdition
from exactgames.publishing.problems import problem_of
from exactgames.report import Paragraph, Report, Reportable, line
from exactgames.report.document import ReadingNote
from exactgames.teaching.grading.settings import game_named
from exactgames.validation import as_path, require_choice

FORMATS = "html", "latex", "markdown"


@dataclass(frozen=True, repr=False)
class Publication(Reportable):
    """What `publish` did.

    `written`, `unchanged` and `removed` list files by their paths inside the folder. `faults` gives the message for
    each question that could not be published, and `notes` what was assumed in reading each game, both by name.
    """

    folder: str
    questions: tuple[str, ...]
    written: tuple[str, ...]
    unchanged: tuple[str, ...]
    removed: tuple[str, ...]
    faults: Mapping[str, str]
    notes: Mapping[str, tuple[str, ...]]
    _unchecked: str = ""

    def _report(self, full: bool) -> Report:
        counts = f"{counted(len(self.written), 'file')} written, {len(self.unchanged):,} unchanged"
        text = f"Published {counted(len(self.questions), 'question')} in {self.folder}: {counts}"
        text += f", {len(self.removed):,} removed." if self.removed else "."
        text += f" Not published: {', '.join(self.faults)}." * bool(self.faults)
        return [Paragraph(line(text)), *warning(self._unchecked)]

    def _data(self) -> Json:
        lists = {key: list(getattr(self, key)) for key in ("questions", "written", "unchanged", "removed")}
        notes = {name: list(texts) for name, texts in self.notes.items()}
        return lists | {"faults": dict(self.faults), "notes": notes} | verdict_keys(self._unchecked)


def publish(
    book: str | PathLike[str],
    folder: str | PathLike[str],
    format: str = "html",
    *,
    runtime: str | PathLike[str] | None = None,
    verify: bool = True,
) -> Publication:
    """Write the problems, answers, solutions, figures and certificates of the book in a TOML file to a folder.

    `format` is "html" for a site on which readers check their answers, or "latex" or "markdown". A site gets a copy of
    the Pyodide in the folder `runtime`, if one is given, and then needs no other host.

    Only files that have changed are written. A bad question does not raise an error: it is listed in the result's
    `faults`, and keeps the pages that an earlier run gave it.

    Each solution first passes the independent checker. With `verify=False` that is skipped, and each page says so.

    >>> from pathlib import Path
    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as place:
    ...     _ = Path(place, "book.toml").write_text('question = [{name = "pennies", game = "1 -1; -1 1"}]')
    ...     "solutions/pennies.tex" in publish(Path(place, "book.toml"), place, "latex").written
    True
    """
    require_choice("format", format, FORMATS)
    if runtime is not None and format != "html":
        raise GameError("A runtime is for a site. Leave it out, or use the format html.")
    contents, target = read_book(as_path("book", book)), Folder(as_path("folder", folder), format)
    edition = edition_for(format, target, None if runtime is None else as_path("runtime", runtime))
    run = Run(contents, edition, target, verify)
    for number, entry in enumerate(run.book.entries, 1):
        run.add(number, entry)
    run.bind()
    target.save()
    if run.internal_error:
        raise run.internal_error
    return run.result()


def edition_for(form: str, folder: Folder, runtime: Path | None) -> Edition:
    if form == "html":
        from exactgames.publishing.site.edition import SiteEdition

        return SiteEdition(folder, runtime)
    return LatexEdition() if form == "latex" else MarkdownEdition()


class Run:
    """One run of the publisher. `names` holds the name that took each slug, in the order of the book."""

    def __init__(self, book: Book, edition: Edition, folder: Folder, verify: bool) -> None:
        self.book, self.edition, self.folder, self.verify = book, edition, folder, Gate(verify).verify
        self.names, self.faults, self.notes = dict[str, str](), dict[str, str](), dict[str, tuple[str, ...]]()
        self.published = list[str]()
        self.internal_error: InternalError | None = None

    def add(self, number: int, entry: object) -> None:
        """Publish one entry, or record why that failed. Nothing of it is written until all of it is ready."""
        name = name_in(entry)
        slug = slug_of(name)
        label = name if name and self.names.get(slug) != name else f"{name} (number {number})".strip()
        announce(f"Publishing {label}")
        try:
            if name and slug in self.names:
                raise GameError(f"Its files would be those of the earlier {quoted(self.names[slug])}. Rename one.")
            self.names |= {slug: name} if name else {}
            with warnings_about(f"Question {quoted(label)}"):
                files, record = self.prepare(entry)
            self.folder.write(files)
        except GameError as error:
            self.faults[label] = str(error)
        except (InternalError, AssertionError) as error:  # it is raised again once the other questions are published
            self.faults[label] = str(error)
            report = error.report if isinstance(error, InternalError) else None
            self.internal_error = self.internal_error or InternalError(f"Question {quoted(label)}: {error}", report)
        else:
            self.folder.entries[slug] = Entry(list(files), record)
            self.published.append(name)

    def prepare(self, entry: object) -> tuple[Files, Json]:
        question = question_in(entry)
        game = game_named(question.game, self.book.folder)
        if question.assume is not None:
            game = game.assuming(question.assume)
        if notes := tuple(str(note) for note in game.notes if isinstance(note, ReadingNote)):
            self.notes[question.name] = notes
        problem = problem_of(question, game, self.verify)
        files, record = self.edition.problem(problem)
        return files, record_of(problem) | record

    @property
    def entries(self) -> dict[str, Entry]:
        """The entries that the book now has, which include the earlier ones of bad questions."""
        return {slug: self.folder.entries[slug] for slug in self.names if slug in self.folder.entries}

    def bind(self) -> None:
        """Write the shared files, and remove those of questions that are gone.

        While any entry is bad, nothing is removed, since a question may be missing only because its name is mistyped.
        """
        if self.faults and not self.published:
            return
        shared = self.edition.shared(self.book, [entry.record for entry in self.entries.values()])
        self.folder.write(shared)
        if not self.faults:
            self.folder.entries = self.entries
            self.folder.remove_all_but({*shared, *(name for entry in self.entries.values() for name in entry.files)})

    def result(self) -> Publication:
        folder = self.folder
        return Publication(
            str(folder.path),
            questions=tuple(self.published),
            written=tuple(folder.written),
            unchanged=tuple(folder.unchanged),
            removed=tuple(folder.removed),
            faults=MappingProxyType(self.faults),
            notes=MappingProxyType(self.notes),
            _unchecked=next(filter(None, (entry.record["unchecked"] for entry in self.entries.values())), ""),
        )
