"""The quiz of lesson 01."""

from .quiz import Question

QUIZ = [
    Question(
        "A line has the residuals 1, −1, 2 and −2. What is $J$?",
        right=("2.5", "The squares are 1, 1, 4 and 4, and $J$ is their mean."),
        wrong=[
            ("0", "That is the mean residual. Squaring is what stops the misses from cancelling."),
            ("10", "That is the sum of the squares, the squared norm. $J$ divides it by $n$."),
            ("1.5", "That is the mean size of the residuals, with nothing squared."),
        ],
    ),
    Question(
        "You have 50 examples with 3 inputs each. What is the shape of the design matrix?",
        right=("50 by 4", "One row an example; one column an input, and one more of ones."),
        wrong=[
            ("50 by 3", "That leaves no column for the intercept to multiply."),
            ("51 by 3", "Feature zero is a feature, so it adds a column. A row is an example."),
            ("4 by 50", "That is its transpose. In $X$, each example is a row."),
        ],
    ),
    Question(
        "You maximise the likelihood over the weights, but assume a $\\sigma$ that is twice too "
        "large. What happens to the weights that you find?",
        right=(
            "They stay exactly the same",
            "For every $\\sigma$, $\\log L$ is a constant minus a positive multiple of $J$.",
        ),
        wrong=[
            ("They shrink towards zero", "The peak grows wider, but nothing pulls it sideways."),
            (
                "They follow stray points less closely",
                "All the squares are divided by the same $2\\sigma^2$, so none gains on another.",
            ),
        ],
    ),
    Question(
        "At some $x$, the target is 0 three times out of four, and otherwise 8. Which prediction "
        "has the lowest expected squared error?",
        right=("2", "It is the mean, and costs 12, although the target is never 2."),
        wrong=[
            ("0", "It is usually spot on, but the rare miss of 8 is squared. It costs 16."),
            ("4", "Halfway ignores how often each value comes. It costs 16."),
        ],
    ),
    Question(
        "Two points lie on the same contour of $J$. What do their lines have in common?",
        right=("Their mean squared error", "A contour joins the weights that score the same."),
        wrong=[
            ("Their residual at each example", "Only the mean of the squares has to agree."),
            (
                "Their distance from the star",
                "The contours are ellipses: far from the star along the valley, near it across.",
            ),
        ],
    ),
    Question(
        "What does the model $Y \\mid \\mathbf x \\sim \\mathcal N(\\mathbf w^\\top \\mathbf x, "
        "\\sigma^2)$ say is Gaussian?",
        right=("The targets at any one input", "They scatter in a bell about the line's height."),
        wrong=[
            (
                "All the targets, taken together",
                "Pooled, they mix bells with different centres. Two clumps of inputs can give two "
                "humps.",
            ),
            (
                "The inputs, across the examples",
                "The model takes $\\mathbf x$ as given, and says no more.",
            ),
        ],
    ),
]
