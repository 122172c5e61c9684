"""The sample book's site in a real browser.

These tests need Chromium, Playwright, and in EXACTGAMES_RUNTIME a folder that is filled as docs/site.md says.
"""

import json
import os
from pathlib import Path
from urllib.parse import quote

import pytest

import exactgames as eg
from benchmarks.visiting import ANSWERS, chromium, fill, new_page, served, shown, submit, wait_until_ready
from exactgames.publishing.site.wheels import PUBLIC_RUNTIME
from tests.publishing.test_sample_book import BOOK

RUNTIME = os.environ.get("EXACTGAMES_RUNTIME", "")
pytestmark = [pytest.mark.browser, pytest.mark.skipif(not RUNTIME, reason="EXACTGAMES_RUNTIME is not set")]
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    assert not eg.publish(BOOK, folder, runtime=RUNTIME).faults
    with served(folder) as (address, requested):
        yield address, requested


@pytest.fixture(scope="module")
def book(browser, site):
    """The page of problems, once it has loaded, and the files that it asked for until then."""
    page, start = new_page(browser), len(site[1])
    page.goto(site[0])
    page.wait_for_selector("#bar-progress")
    wait_until_ready(page)
    return page, site[1][start:]


@pytest.fixture(scope="module")
def solver(browser, site):
    page = new_page(browser)
    page.goto(f"{site[0]}solve.html#game={quote('1 -2; -7 8')}")
    return page


def test_sympy_and_numpy_wait_until_they_are_needed(book):
    wheels = [path for path in book[1] if path.endswith(".whl")]
    assert wheels and not any(name in path for path in wheels for name in ("sympy", "numpy"))


@pytest.mark.parametrize("slug", ANSWERS)
def test_each_kind_of_game_is_judged(slug, book):
    page, answers = book[0], ANSWERS[slug]
    fill(page, slug, answers)
    verdicts = [verdict for verdict, _ in submit(page, slug) if verdict != "blank"]
    assert len(verdicts) == len(answers) and set(verdicts) <= {"exact", "rounded"}, shown(page, slug)


def test_the_words_are_the_library_s_own_and_stay_text(book):
    page = book[0]
    fill(page, "fingers", answers := {"value": "4", "row": "1/2, 1/2", "column": MARKUP})
    expected = eg.check(eg.catalog.fingers(), **answers, hint=True)
    for (verdict, words), part in zip(submit(page, "fingers"), answers, strict=True):
        judgement = getattr(expected, part)
        assert verdict == judgement.verdict and judgement.feedback in words and judgement.read_as in words
    assert page.locator("main img").count() == 0


def test_the_solution_follows_the_hint_and_all_survives_a_reload(browser, site):
    page = new_page(browser)
    page.goto(site[0])
    fill(page, "ace-eight", ANSWERS["ace-eight"])
    verdicts, problem = submit(page, "ace-eight"), page.locator("#problem-ace-eight")
    assert not problem.get_by_text("Solution", exact=True).is_visible()
    for key in "Tab", "Tab", "Enter", "Tab", "Enter":  # past the button, to the hint and then the solution
        page.keyboard.press(key)
    problem.get_by_text("Oddments").wait_for()
    page.reload()
    problem.get_by_text("Oddments").wait_for()
    assert shown(page, "ace-eight") == verdicts
    assert page.input_value("#row_ace-eight") == "5 to 1" and "solved 1 of" in page.inner_text("#tally")
    page.context.close()


@pytest.mark.parametrize("width", [320, 1200])
def test_every_page_can_be_read_without_scripts_and_fits(width, browser, site):
    page = new_page(browser, java_script_enabled=False, viewport={"width": width, "height": 800})
    page.goto(site[0])
    assert page.locator("#problem-magic math").first.is_visible() and page.locator("#problem-kuhn svg").is_visible()
    links = [each.get_attribute("href") for each in page.locator(".worked a").all()]
    for path in "", "solve.html", *links:
        page.goto(site[0] + path)
        assert page.evaluate("document.documentElement.scrollWidth") <= width, path
    page.context.close()


def test_a_failure_to_load_is_explained_and_can_be_retried(browser, site):
    page = new_page(browser)
    page.context.route("**/python_flint*", lambda route: route.abort())
    page.goto(site[0] + "solve.html")
    page.get_by_text("could not be loaded").wait_for()
    page.context.unroute("**/python_flint*")
    page.click("#bar-retry")
    wait_until_ready(page)
    page.context.close()


def test_by_default_the_runtime_comes_from_its_public_address(browser, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "exactgames.publishing.site.wheels.downloaded",
        lambda requirement: next(Path(RUNTIME).glob(requirement.replace("==", "-") + "-*")).read_bytes(),
    )
    (tmp_path / "book.toml").write_text('question = [{name = "a", game = "1 -2; -7 8", parts = ["value"]}]')
    eg.publish(tmp_path / "book.toml", tmp_path / "site")
    page, answered = new_page(browser), []

    def answer_locally(route):
        answered.append(name := route.request.url.removeprefix(PUBLIC_RUNTIME))
        kind = {".mjs": "text/javascript", ".wasm": "application/wasm"}.get(Path(name).suffix)
        route.fulfill(path=Path(RUNTIME, name), content_type=kind, headers={"Access-Control-Allow-Origin": "*"})

    page.context.route(f"{PUBLIC_RUNTIME}*", answer_locally)
    with served(tmp_path / "site") as (address, _):
        page.goto(address)
        fill(page, "a", {"value": "-1/3"})
        assert submit(page, "a")[0][0] == "exact" and "pyodide.asm.wasm" in answered
        page.context.close()


def solve(page, game):
    page.fill("#game", game)
    page.click("form button")


def certificate_of(page):
    with page.expect_download() as download:
        page.click("#certificate")
    return json.loads(Path(download.value.path()).read_text("utf-8"))


def test_a_shared_link_gives_the_solution_figure_explanation_and_certificate(solver):
    solver.locator("#explain").get_by_text("Oddments").wait_for()
    assert solver.locator("#figure svg").is_visible() and "checker accepts" in solver.inner_text("#solve")
    assert eg.verify(certificate := certificate_of(solver), "1 -2; -7 8").claims and certificate["value"] == "-1/3"


@pytest.mark.parametrize("game", ["0 2; t 1", "kuhn-poker", "von-neumann-poker bet=2", "silent-duel", "chicken"])
def test_other_kinds_of_game_are_solved(game, solver):
    solve(solver, game)
    solver.wait_for_selector("#explain:visible, #outcome .verdict")
    assert solver.locator("#outcome .verdict").count() == 0, solver.inner_text("#outcome")
    assert eg.verify(certificate_of(solver)).claims
    assert solver.url.endswith(quote(game, safe=""))


def test_a_pasted_game_stays_text_and_bad_input_is_explained(solver):
    solve(solver, f',"{MARKUP}",b\n"</math>{MARKUP}",1,-2\nd,-7,8')
    solver.wait_for_selector("#explain:visible")
    assert MARKUP in solver.inner_text("#solve") and solver.locator("main img").count() == 0
    solve(solver, "foxhole")
    solver.get_by_text("Did you mean").wait_for()


def test_long_work_can_be_cancelled(solver):
    solve(solver, "liars-dice")
    solver.click("#bar-cancel")
    solver.get_by_text("Cancelled.").wait_for()
    solve(solver, "1 0; 0 2")
    solver.wait_for_selector("#explain:visible")
    assert certificate_of(solver)["value"] == "2/3"
