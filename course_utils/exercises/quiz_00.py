"""The quiz of lesson 00."""

from .quiz import Question

QUIZ = [
    Question(
        "`X` has shape `(100, 3)` and `w` has shape `(3,)`. What is the shape of `X @ w`?",
        right=("`(100,)`", "The two 3s meet and are summed away. One number is left for each row."),
        wrong=[
            ("`(100, 3)`", "That is `X * w`, which multiplies entry by entry and adds nothing up."),
            (
                "`(100, 1)`",
                "It would be if `w` had shape `(3, 1)`. A flat `w` gives a flat result.",
            ),
        ],
    ),
    Question(
        "`a` has shape `(5, 1)` and `b` has shape `(5,)`. What does `a - b` give?",
        right=("25 numbers", "Every entry of `a` meets every entry of `b`, in a 5 by 5 table."),
        wrong=[
            ("5 numbers", "That is what you meant, but `b` counts as a row and `a` as a column."),
            (
                "An error message",
                "That would be kinder. The shapes broadcast, so numpy carries on.",
            ),
        ],
    ),
    Question(
        "You reopen this notebook tomorrow, and the penguins have no slider. What do you do?",
        right=(
            "Run the cells again from the top",
            "A saved notebook keeps the picture. The controls need Python running behind them.",
        ),
        wrong=[
            (
                "Install the whole course again",
                "Nothing is broken: you are seeing a stored picture.",
            ),
            (
                "Run the explorer's cell and no other",
                "A fresh Python does not know `cu` yet. The cell that imports it must run first.",
            ),
        ],
    ),
]
