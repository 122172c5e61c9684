import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import flint
import pytest

import exactgames as eg
from exactgames import catalog

GAMES = [
    catalog.morra(),
    catalog.kuhn_poker(),
    catalog.guess_it(3, 3),
    catalog.hilo_draw(0, "3/2"),
    catalog.hilo_draw_sequential("7/20", 1),
    "0 2; t 1",
    "t 0; 1 t+1",
    "(t+1)/2 (t+3)/2",
    catalog.von_neumann_poker(),
    "G = [1 + G/2, 0; 0, 2 - G/3]",
]


def solved(game):
    return eg.solve(game).json()


def test_threads_get_the_same_answers_and_change_no_setting():
    before, alone = (flint.ctx.prec, sys.get_int_max_str_digits(), sys.getrecursionlimit()), list(map(solved, GAMES))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(solved, GAMES * 3)) == alone * 3
    assert (flint.ctx.prec, sys.get_int_max_str_digits(), sys.getrecursionlimit()) == before


@pytest.mark.slow
def test_games_and_solutions_travel_between_processes():
    with ProcessPoolExecutor(2, mp_context=get_context("spawn")) as pool:
        assert [solution.json() for solution in pool.map(eg.solve, GAMES)] == list(map(solved, GAMES))
