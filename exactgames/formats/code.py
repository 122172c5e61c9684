"""Finds the grid in what programs take or print: Python, NumPy, SymPy, pandas, MATLAB, Mathematica and R."""

import re

from exactgames.errors import GameError, quoted
from exactgames.formats.grid import Grid, Row, by_commas, by_spaces, listed
from exactgames.formats.layout import counts

ASSIGNMENT = re.compile(r"(?:>+ *)?(?:[^\W\d][\w.]* *(?:=|:=|<-)\s*)?")
CALL = re.compile(
    r"(?:\w+\.)*(?:as)?(?:array|matrix|mat|tensor|\w*Matrix|DataFrame)\((.*?)(?:,\s*dtype=[^()]*)?\)", re.DOTALL
)
QUOTIENT = re.compile(r"(?:\w+\.)?(?:Fraction|Rational)\((-?\d+), *(\d+)\)|(\d+)//(\d+)")
NESTED = re.compile(r"[\[{]\s*[\[{](.*)[\]}]\s*,?\s*[\]}]|\[(.*\]\s*\[.*)\]", re.DOTALL)
BETWEEN_ROWS = re.compile(r"[\]}]\s*(?:,\s*)?[\[{]")
VECTOR = r"c\(((?:[^()]|\([^()]*\))*+)\)"
R_MATRIX = re.compile(rf"matrix\(\s*(?:data *= *)?{VECTOR}(.*)\)", re.DOTALL)
R_BOUND = re.compile(rf"([rc])bind\(((?:\s*{VECTOR}\s*,?)+)\s*\)")
R_NAMES = re.compile(rf",\s*dimnames *= *list\(\s*{VECTOR}\s*,\s*{VECTOR}\s*\)")
R_INDEX = re.compile(r"\[,\d+\]|\[\d+,\]")
INDENTED_HEADER = re.compile(r"\n*[ \t]+\S[^\n]*\n1\s")
DRAWN = str.maketrans(dict.fromkeys("⎡⎢⎣⎤⎥⎦⎛⎜⎝⎞⎟⎠", " "))


def code_grid(text: str) -> Grid | None:
    """Brackets, with any assignment or call around them."""
    body = text.strip().rstrip("; ")
    body = body[ASSIGNMENT.match(body).end() :]  # type: ignore[union-attr]
    if body[-1:] not in tuple(")]}"):
        return None
    if found := R_MATRIX.fullmatch(body):
        return r_matrix(by_commas(" ".join(found[1].split())), found[2])
    if found := R_BOUND.fullmatch(body):
        vectors = [by_commas(" ".join(each.split())) for each in re.findall(VECTOR, found[2])]
        return from_r(vectors if found[1] == "r" else transposed(vectors), f"Read as R's {found[1]}bind.")
    if is_call := CALL.fullmatch(body):
        body = is_call[1].strip()
    if "Fraction(" in body or "Rational(" in body or "//" in body:
        body = QUOTIENT.sub(lambda found: f"{found[1] or found[3]}/{found[2] or found[4]}", body)
    if nested := NESTED.fullmatch(body):
        return listed([" ".join(row.split()) for row in BETWEEN_ROWS.split(nested[1] or nested[2] or "")])
    if body[:1] + body[-1:] == "[]" and "]" not in body[:-1]:
        return listed(list(re.split(r";\s*\n|[;\n]", body[1:-1].strip())))
    if is_call:
        raise GameError(f"{quoted(text.strip())} does not hold a list of rows. Write it as [[1, -2], [-7, 8]].")
    return None


def transposed(vectors: list[list[str]]) -> list[list[str]]:
    if len(set(map(len, vectors))) > 1:
        raise GameError("The columns have different lengths. Give each the same number of entries.")
    return list(map(list, zip(*vectors, strict=True)))


def from_r(rows: list[list[str]], note: str, labels: str = "none") -> Grid:
    return Grid([Row(cells, None) for cells in rows], notes=(note,), labels=labels)


def r_matrix(entries: list[str], rest: str) -> Grid:
    """R fills a matrix column by column, unless byrow is true."""
    names, given = R_NAMES.search(rest), {}
    arguments = [part.partition("=") for part in "".join(R_NAMES.sub("", rest).split()).split(",")[1:]]
    given = {key: value for key, equals, value in arguments if equals}
    places = (key for key in ("nrow", "ncol", "byrow") if key not in given)
    given |= {next(places, "more"): value for value, equals, _ in arguments if not equals}
    sizes = [int(size) if re.fullmatch(r"\d{1,9}", size := given.pop(key, "0")) else -1 for key in ("nrow", "ncol")]
    by_row = given.pop("byrow", "F")
    height = sizes[0] or len(entries) // (sizes[1] or 1)
    width = sizes[1] or len(entries) // height
    if given or by_row not in ("T", "TRUE", "F", "FALSE") or min(height, width) < 1 or height * width != len(entries):
        raise GameError(f"The R call's shape does not fit its {len(entries)} entries. Give just nrow, ncol and byrow.")
    rows = [entries[i * width : (i + 1) * width] if by_row[0] == "T" else entries[i::height] for i in range(height)]
    note = f"Read as an R matrix, which is filled {'row by row' if by_row[0] == 'T' else 'column by column'}."
    if not names:
        return from_r(rows, note)
    if len(labels := by_commas(names[1])) != height:
        raise GameError(f"dimnames has {len(labels)} names for {height} rows. Give each row one.")
    return from_r([["", *by_commas(names[2])], *([a, *b] for a, b in zip(labels, rows, strict=True))], note, "both")


def printed_grid(text: str) -> Grid | None:
    """What R, pandas or SymPy print, without the indices."""
    lines = text.translate(DRAWN).split("\n") if not text.isascii() else text.split("\n", 3)
    head = [line.split() for line in lines[:3] if line.strip()]
    is_r = bool(R_INDEX.search(text[:2000]))
    is_frame = len(head) > 1 and len(head[0]) + 1 == len(head[1]) and "," not in lines[0]
    is_frame = is_frame and (
        head[1][0] == "0" or (head[1][0] == "1" and len(head) > 2 and INDENTED_HEADER.match(text) is not None)
    )
    if not (is_r or is_frame or text.lstrip()[:1] in tuple("⎡⎛")):
        return None
    rows = [
        Row(by_spaces(line), number) for number, line in enumerate(text.translate(DRAWN).split("\n"), 1) if line.strip()
    ]
    if not (is_r or is_frame):
        return Grid(rows, notes=("Read as SymPy's printed form.",), labels="none")
    firsts, header = [row.cells[0] for row in rows[1:]], rows[0].cells
    if not is_r and not (counts(firsts) and (counts(header) or not any(map(str.isdigit, header)))):
        return None
    has_rows, has_columns = (not (counts(cells) or all(map(R_INDEX.fullmatch, cells))) for cells in (firsts, header))
    body = rows[1:] if has_rows else [row._replace(cells=row.cells[1:]) for row in rows[1:]]
    labels = ("none", "rows", "columns", "both")[has_rows + 2 * has_columns]
    return Grid(
        rows[:1] * has_columns + body,
        notes=(f"Read as printed by {'R' if is_r or firsts[0] == '1' else 'pandas'}, without the indices.",),
        labels=labels,
    )
