"""The quiz of lesson 05."""

from .quiz import Question

QUIZ = [
    Question(
        "Which of these can one least-squares solve *not* fit, with all the $w$ unknown?",
        right=(
            "$w_0 + \\sin(w_1 x)$",
            "Here $w_1$ sits inside the sine, so the column cannot be computed before the fit.",
        ),
        wrong=[
            ("$w_0 + w_1 \\sin(x)$", "It can: the sine of $x$ is a fixed column of numbers."),
            (
                "$w_0 + w_1 x + w_2 x^9$",
                "It can. The curve bends, but each weight only multiplies a known column.",
            ),
            ("$w_0 + w_1 x_1 x_2$", "It can: multiply the two inputs first, and fit a line."),
        ],
    ),
    Question(
        "You raise the degree from 4 to 5 on the same data, and the training error goes up. Why?",
        right=(
            "A bug, or rounding error in the solver",
            "Degree 5 can copy the best degree 4 with $w_5 = 0$, so its minimum is no higher. "
            "Check that you scaled the input.",
        ),
        wrong=[
            (
                "The true curve has degree 4 or lower",
                "Then the new feature helps little. It still cannot hurt, as its weight can be 0.",
            ),
            (
                "There are too few examples for six weights",
                "Then many fits tie for the lowest error, and that error is still no higher.",
            ),
        ],
    ),
    Question(
        "How many weights does a polynomial of degree 2 in three inputs have?",
        right=("10", "The constant, 3 inputs, 3 squares and 3 cross terms: $\\binom{5}{2}$."),
        wrong=[
            ("7", "That leaves out the cross terms $x_1x_2$, $x_1x_3$ and $x_2x_3$."),
            ("9", "That is the last index. The indices start at 0, with the constant."),
            ("27", "That lets in terms such as $x_1^2x_2^2$, whose degree is 4."),
        ],
    ),
    Question(
        "Fertiliser raises a crop's yield, but only when there is rain. Which feature says so?",
        right=(
            "fertiliser × rain",
            "With this cross term, the slope along fertiliser depends on the rain.",
        ),
        wrong=[
            (
                "fertiliser + rain",
                "A sum of two features adds nothing: their own weights could already make it.",
            ),
            (
                "fertiliser² and rain²",
                "Squares bend each effect, but fertiliser would do the same in any weather.",
            ),
        ],
    ),
    Question(
        "You standardise $x$ before taking its powers. In exact arithmetic, what would change?",
        right=(
            "The weights, but not the fitted curve",
            "A polynomial in $(x - a)/b$ is one in $x$ of the same degree. We scale because "
            "arithmetic is not exact.",
        ),
        wrong=[
            (
                "The fitted curve, which gets smoother",
                "The same curves are on offer as before, so the same one wins.",
            ),
            (
                "Nothing: neither weights nor curve",
                "The columns hold other numbers now, so the same curve needs other weights.",
            ),
        ],
    ),
    Question(
        "You measure $y$ fifty times at each of four values of $x$. What is the highest degree "
        "whose weights the data fix?",
        right=("3", "Four different inputs fix four weights. Repeats add no new row of features."),
        wrong=[
            ("4", "Degree 4 has five weights, and the design matrix has four different rows."),
            ("199", "That would need 200 different inputs. Repeats only sharpen four averages."),
        ],
    ),
]
