"""The quiz of lesson 02."""

from .quiz import Question

QUIZ = [
    Question(
        "You have a million examples with 4 inputs, and an intercept. How many normal equations "
        "are there?",
        right=("5", "There is one for each weight: it says that $J$ is level in that direction."),
        wrong=[
            ("4", "The intercept is a weight too, and has an equation of its own."),
            (
                "1,000,000",
                "That counts the equations in $X\\mathbf w = \\mathbf y$, one an example.",
            ),
            ("25", "That counts the entries of $A$. Each of its rows is one equation."),
        ],
    ),
    Question(
        "A line is fitted at $x = 0, 1, 2$. Which of these could be its least-squares residuals?",
        right=("1, −2, 1", "Their sum is 0, and so is their dot product with $(0, 1, 2)$."),
        wrong=[
            ("−1, 0, 1", "They add up to 0, but rise with $x$. A smaller slope would do better."),
            (
                "1, 2, −1",
                "They are orthogonal to $x$, but add up to 2. A lower line would do better.",
            ),
        ],
    ),
    Question(
        "A table holds each flipper's length in centimetres, and again in inches, unrounded. You "
        "use both as features. What follows?",
        right=(
            "Many weights share the lowest loss",
            "One column is a multiple of the other, so weight can move between them for free.",
        ),
        wrong=[
            (
                "The normal equations have no solution",
                "They always have one. With $A$ singular they have endlessly many.",
            ),
            (
                "The lowest loss falls a little further",
                "The second column offers no new prediction.",
            ),
        ],
    ),
    Question(
        "One target in a data set is typed in 10 too high. Where does that change the slope most?",
        right=(
            "At an input far from the others",
            "Within one data set, a target's pull on the slope is proportional to its input's "
            "distance from the mean.",
        ),
        wrong=[
            (
                "At the mean of all the inputs",
                "There it lifts the line, and does not turn it at all.",
            ),
            (
                "Equally, wherever its input may be",
                "The error is the same size, but its leverage depends on where it stands.",
            ),
        ],
    ),
    Question(
        "With far more examples than features, you double the number of features. By about what "
        "factor does the arithmetic grow?",
        right=("4", "Building $A$ dominates, at $nd^2$: four times the entries, each as costly."),
        wrong=[
            ("2", "That is what doubling the examples does. $A$ holds every *pair* of features."),
            (
                "8",
                "That is true of the solve, $d^3$, the small part when $n$ is far above $d$.",
            ),
        ],
    ),
    Question(
        "Why call a least-squares solver, when you could invert $X^\\top X$?",
        right=(
            "It loses fewer digits to rounding",
            "It works on $X$ itself. Forming $X^\\top X$ squares the small differences between "
            "columns, and can round them away.",
        ),
        wrong=[
            ("It minimises a more robust loss", "The loss is the same $J$, outliers and all."),
            (
                "It needs only one operation a feature",
                "Its cost grows like $nd^2$ too. The gain is accuracy, not speed.",
            ),
        ],
    ),
]
