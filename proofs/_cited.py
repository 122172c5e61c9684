"""What the sources quote from elsewhere or remark in passing. No script proves these rows."""

from proofs._table import Row, Source, Standing

ROWS = [
    Row(source, place, Standing.CITED, statement)
    for source, place, statement in [
        (
            Source.GARDNER,
            "The theory",
            "Von Neumann's minimax theorem: every matrix game has a value and optimal strategies.",
        ),
        (
            Source.GARDNER,
            "The theory",
            "Remarks on history, on machines that match pennies, and on mixing in card games at large.",
        ),
        (
            Source.MILTERSEN,
            "Section 1",
            "Exact bin packing is NP-hard, even with its numbers in unary (Garey and Johnson).",
        ),
        (Source.MILTERSEN, "Section 2", "The tree in Figure 5 is worth 3. Our copy lacks the figure."),
        (
            Source.MILTERSEN,
            "Section 3",
            "Theorem 11: no randomised algorithm that is always right is faster (Saks and Wigderson). "
            "The lecture gives no proof either.",
        ),
        (
            Source.PRISNER,
            "Chapter 19",
            "Good play can win at the blackjack of casinos. The summary does not define that game.",
        ),
        (Source.HI_LO, "Abstract", "Hi-Lo poker is related to exchange games. The text does not say how."),
    ]
]
