"""Every limit on the size of input, as listed in docs/limits.md. The checker has its own."""

from exactgames.errors import LimitError

CELLS = 25_000_000
DIGITS = 1_000_000
EXPONENT = 100_000
FILE_BYTES = 1_000_000_000
WORKBOOK_BYTES = 500_000_000  # unpacked
XML_CHARACTERS = 100_000_000
XML_TAGS = 5_000_000
XML_DEPTH = 2_000
VERTICES = 1_000  # listed for each player, unless the user asks for more
CENTRE_DIMENSION = 100  # past this, reports leave out the central strategy, which may take minutes
BLOTTO_SIZE = 10_000
TABLE_ROWS = 1_000
LEAN_SIDE = 500  # strategies of one player, in a file for Lean
LEAN_CELLS = 10_000
LEAN_STEPS = 100_000_000  # that Lean takes to check the optimal sets
LEAN_CHARACTERS = 100_000_000

NESTING = 100
DEGREE = 60
ROOT_DIGITS = 100

ROOTS = 5
ALGEBRAIC_DEGREE = 1_024
ELIMINATION = 100_000  # a bound on the size of the resultants that lead to one minimal polynomial
TERMS = 2_000
PARAMETERS = 6
SYMBOLIC_SEQUENCES = 300
ANSWER_DEGREE = 240
ANSWER_STEPS = 50_000  # to work out a formula in a size at one point
SYMBOLIC_WORK = 300_000_000
BRANCHES = 3_000
BRANCH_DEPTH = 150
PROOF_ATTEMPTS = 2_000

NODES = 5_000_000
SPIEL_NODES = 1_000_000  # of a game of OpenSpiel's, whose states are walked one by one
DECK = 10_000
MOVES = 2_000  # in one play of a game that is given by its rules
HAND_DEGREE = 12
BETTING_ACTIONS = 100
DECIMALS = 100_000
STATES = 2_000_000
EXACT_DIGITS = 500_000  # of a state's value; past this it is only bounded
CYCLE_STATES = 3_000
ENDLESS_STATES = 300  # in one cycle that need never end
FORMULA_CYCLE_STATES = 20  # in one cycle of a game with a parameter
ENDLESS_SECONDS = 20  # of searching for the exact values of such cycles, and as many again for bounds
RARE_DIGITS = 20_000  # in the probability of a rare move of a nearly optimal strategy
CYCLE_DEGREE = 64  # past this, the values of a cycle are only bounded
INDICES = 4  # of a game in a recursion
INDEX_DIGITS = 100
RECURSION_LINES = 100
RISES = 1_000  # of an index past its start and all constants, before a base case counts as missing
RECURSION_SECONDS = 35  # of the search for a recursion's formulas
INFINITE_SECONDS = 40  # of search in an infinite matrix, after which the bounds so far are given
SPREAD_CHOICES = 1_000_000  # in one of a sequence of mixtures
ANSWERED_CHOICES = 2_000  # that an answer to an infinite matrix may name
BIMATRIX_CELLS = 40_000  # of a general-sum game, once its dominated strategies are deleted
SEARCH_NODES = 1_000_000  # of the search for its equilibria
SEARCH_CELLS = 1_000_000_000  # those nodes times those cells
EQUILIBRIA = 100_000
FACE_VERTICES = 20_000
NASH_SUBSETS = 20_000  # in one component
DOMINANCE_STEPS = 500_000_000  # about one for each payoff that iterated dominance looks at
SEARCHED_PLANS = 1_000_000  # pairs of them, in a tree whose Nash equilibria are listed
SUBGAME_STEPS = 2_000_000  # to solve the subgames of a tree, and as many again to mark its Nash equilibria
PROFILES = 1_000  # subgame-perfect ones that are written out, though each outcome gets one
PROFILE_NODES = 200_000  # those times the nodes of the tree
SQUARE_DEGREE = 12  # of a payoff on two intervals, in each pick
SQUARE_CURVES = 24  # along which such a payoff changes its formula
SQUARE_SECONDS = 60  # of which each method gets a share
ANSWER_LENGTH = 1_000_000
ANSWER_TERMS = 500  # in one sum, product or chain of comparisons
ANSWER_ITEMS = 10_000  # in one list, unless it is of plain numbers
ROUNDING_CASES = 2_000  # in the search for an equilibrium that an answer may be part of, or a rounding of
FAMILY_CORNERS = 2_000  # of a family of strategies in an answer about equilibria
DISTRIBUTION_LENGTH = 5_000  # characters in an answer to a game on two intervals
DISTRIBUTION_PARTS = 100  # its atoms and densities
DISTRIBUTION_DIGITS = 10_000  # in one of its formulas
DISTRIBUTION_STEPS = 1_000_000  # of ball arithmetic, to read or to judge it
DISTRIBUTION_SECONDS = 10  # to prove it optimal
DRAWN_LEAVES = 200
ROUNDS = 10_000  # of an iterative method
ROUNDS_DIGITS = 2_000_000  # in the totals or the estimates of all those rounds
ITERATE_DIGITS = 5_000  # in one estimate of value iteration, past which the rounds stop
ITERATED_TERMS = 500_000  # payoffs and links of a staged game, times the rounds
EXERCISES = 100_000
PLANS = 100_000
STRATEGIC_CELLS = 5_000_000
SET_SEQUENCES = 2_000  # of a player whose optimal set is described
CONTINUATIONS = 20_000  # of the opponent, which bound a tree's optimal set
SEARCH_STEPS = 5_000_000
PERFECT_DEPTH = 30
CELLS_WITHOUT_HIGHS = 40_000_000  # rows times variables of a programme that NumPy alone solves in floats
SCALED_DIGITS = 1_000_000_000  # of all the entries of a matrix, once they share a denominator


def require_at_most(limit: int, amount: int, what: str, cure: str) -> None:
    """Refuse an `amount` of `what` that is past its limit."""
    if amount > limit:
        size = f"{amount:,}" if amount < 10**18 else "over 10^18"
        raise LimitError(f"Too many {what}: {size}, and the limit is {limit:,}. {cure}")
