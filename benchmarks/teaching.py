"""Grading a class, and making its exercises."""

import csv
import tempfile
import time
from functools import partial
from pathlib import Path
from random import Random

import exactgames as eg
from benchmarks.timing import best_of, print_header, print_row

GAMES = ["ace-eight", "morra", "foxholes", "3 -1 0; -2 4 1; 0 1 -3", "0 2 -1; 1 -1 3"]


def write_class(folder: Path, students: int) -> None:
    """Each question has three answers. A third of the strategies are random decimals, and so nearly all different."""
    generator, solutions = (
        Random(0),
        [eg.solve(getattr(eg.catalog, name.replace("-", "_"), lambda name=name: name)()) for name in GAMES],
    )
    parts = [(k, part) for k in range(len(GAMES)) for part in ("row", "column", "value")]
    questions = (
        f'[[question]]\ngame = "{game}"\nrow = "row{k}"\ncolumn = "column{k}"\nvalue = "value{k}"\n'
        for k, game in enumerate(GAMES)
    )
    (folder / "work.toml").write_text('id = "id"\n' + "".join(questions))

    def answer(k: int, part: str) -> str:
        right = [solutions[k].value] if part == "value" else getattr(solutions[k], part).probabilities
        guess = [generator.random() for _ in right]
        options = right, [f"{float(p):.3f}" for p in right], [f"{p / max(sum(guess), 1):.3f}" for p in guess]
        return ", ".join(map(str, generator.choice(options)))

    with (folder / "in.csv").open("w", newline="") as file:
        rows = ([number, *(answer(*each) for each in parts)] for number in range(students))
        csv.writer(file).writerows([["id", *(f"{part}{k}" for k, part in parts)], *rows])


def write_quiz(folder: Path, students: int) -> None:
    """Write a Moodle quiz with ten answers, on four 3×3 games that each student has alone.

    The answers are right, rounded or wrong in equal shares. Half of the values are written as "v = ...".
    """
    generator, emails = Random(0), [f"student{number}@example.org" for number in range(students)]
    made, rows = eg.generate("3x3", 4, roster=emails, verify=False), {email: [email] for email in emails}
    lines = ['id = "Student"']
    for number in range(1, 5):
        parts = ["row", "column", "value"] if number < 4 else ["value"]
        lines += ["[[question]]", *(f'{part} = "{part}{number}"' for part in parts)]
        for student, _, solution in (each for each in made if each.number == number):
            lines.append(f'game."{student}" = "{[list(map(int, row)) for row in solution.game.payoffs]}"')
            cells = []
            for k, part in enumerate(parts, 1):
                right = [solution.value] if part == "value" else getattr(solution, part).probabilities
                wrong = [-right[0]] if part == "value" else right[::-1]
                text = ", ".join(map(str, generator.choice([right, [f"{float(p):.3f}" for p in right], wrong])))
                cells.append(f"part {k}: {generator.choice(['', 'v = ']) * (part == 'value')}{text}")
            rows[student or ""].append("; ".join(cells))
    (folder / "quiz.toml").write_text("\n".join(lines))
    with (folder / "quiz.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["Email address", *(f"Response {k}" for k in range(1, 5))], *rows.values()])


def quiz_seconds(folder: Path) -> float:
    """The processor time that grading the quiz takes."""
    start = time.process_time()
    eg.grade(folder / "quiz.toml", folder / "quiz.csv", folder / "out.csv")
    return time.process_time() - start


def run() -> None:
    print_header("Work", "Seconds")
    with tempfile.TemporaryDirectory() as name:
        for students in 500, 2_000, 8_000:
            write_class(folder := Path(name), students)
            seconds, _ = best_of(partial(eg.grade, folder / "work.toml", folder / "in.csv", folder / "out.csv"), runs=1)
            print_row(f"Grading {students:,} students on 5 questions", seconds)
        write_quiz(folder, 2_000)
        print_row(
            "Grading a Moodle quiz: 2,000 students, each with ten answers on their own games", quiz_seconds(folder)
        )
    print_row("Generating 200 fully mixed 3×3 games", best_of(partial(eg.generate, "3x3", 200), runs=3)[0])
