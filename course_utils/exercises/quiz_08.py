"""The quiz of lesson 08."""

from .quiz import Question

QUIZ = [
    Question(
        "A 95% interval on test error runs from 12 to 26. What happens about 95% of the time?",
        right=(
            "A new test set gives an interval that holds GE",
            "The 95% belongs to the recipe. GE stays put, and the interval moves with the test "
            "set.",
        ),
        wrong=[
            (
                "A new example has a squared error from 12 to 26",
                "Single losses scatter far more widely than their mean. Ours held only about a "
                "fifth of them.",
            ),
            (
                "A new test set gives a test error from 12 to 26",
                "The new test error has luck of its own, on top of the luck in ours. It lands "
                "inside less often than that.",
            ),
        ],
    ),
    Question(
        "With 100 test examples your margin is 6. About how many would bring it down to 2?",
        right=(
            "900",
            "The margin falls as $1/\\sqrt m$, so a third of it takes nine times as many.",
        ),
        wrong=[
            ("300", "Three times the examples divide the margin by $\\sqrt3$, which leaves 3.5."),
            ("173", "This puts the square root on the wrong side. The margin would still be 4.6."),
            ("8,100", "That is far more than you need. It would bring the margin down to 0.7."),
        ],
    ),
    Question(
        "You have 15 test examples, and your 95% interval misses GE. Where is GE likely to be?",
        right=(
            "Above it: the model is worse than it looked",
            "A test set that lacks the rare large losses gives both a low mean and a small $s$.",
        ),
        wrong=[
            (
                "Below it: the model is better than it looked",
                "A large loss does raise the test error, but it widens the interval too, which "
                "then usually still reaches GE.",
            ),
            (
                "On either side, as the test error is unbiased",
                "The centre is right on average, but the width is not independent of it: low "
                "centres get short intervals.",
            ),
        ],
    ),
    Question(
        "On one test set, model A scores 24 ± 7 and model B scores 19 ± 7. What follows?",
        right=(
            "Little, until you see the paired differences",
            "If the models find the same examples hard, the gap of 5 may have a small margin. "
            "These two intervals do not tell you.",
        ),
        wrong=[
            (
                "The data cannot separate them, as the intervals overlap",
                "Our line and parabola overlapped like this, and their paired interval excluded 0.",
            ),
            (
                "Model B is better, as both faced the same examples",
                "Sharing the examples cancels some of the luck, not all. The gap needs an "
                "interval of its own.",
            ),
        ],
    ),
    Question(
        "Which of these makes the test error that you report too low on average?",
        right=(
            "Keeping the degree with the lowest test error",
            "The lowest of several scores is low partly by luck, and that luck will not return.",
        ),
        wrong=[
            (
                "Holding out only ten examples for the test",
                "That makes the test error noisy and its interval unreliable. Its expectation is "
                "still GE.",
            ),
            (
                "Fitting a degree that overfits the training set",
                "That gives a bad predictor, and an untouched test set reports it fairly.",
            ),
        ],
    ),
    Question(
        "Hoeffding's interval comes with a guarantee. Why did we not use it for the cars?",
        right=(
            "It needs a known ceiling on the loss",
            "Squared error has none, and a generous made-up ceiling gives a uselessly wide margin.",
        ),
        wrong=[
            (
                "It needs the residuals to be Gaussian",
                "It assumes no shape at all. Gaussian residuals are unbounded, so they rule it "
                "out.",
            ),
            (
                "It needs thousands of examples to hold",
                "It holds for every $m$. It is the $t$ interval that is right only for large $m$.",
            ),
        ],
    ),
]
