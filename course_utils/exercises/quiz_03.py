"""The quiz of lesson 03."""

from .quiz import Question

QUIZ = [
    Question(
        "You stand somewhere on a map of long, thin contours. Where does $-\\nabla J$ point?",
        right=(
            "Across the contour you stand on, at a right angle",
            "Along the contour $J$ does not change, so all of the slope lies across it.",
        ),
        wrong=[
            (
                "Straight at the minimum, however far off it is",
                "Only if the contours are circles, or you stand on one of their axes. "
                "The gradient knows nothing but the ground under your feet.",
            ),
            (
                "Along the valley, in the direction of the longest axis",
                "That is where you would like to go. Except on the valley floor, the walls are "
                "much steeper, and they win.",
            ),
        ],
    ),
    Question(
        "The eigenvalues of $A$ are 1 and 4. Which of these fixed steps converges fastest?",
        right=(
            "0.2",
            "It is $1/(4 + 1)$. The errors are multiplied by 0.6 and −0.6: neither lags behind.",
        ),
        wrong=[
            (
                "0.125",
                "This removes the steep error in one step, but multiplies the other by 0.75.",
            ),
            (
                "0.25",
                "This is the limit itself. The steep error is multiplied by −1, and never shrinks.",
            ),
            ("0.5", "Perfect for the flat direction, but the steep error is multiplied by −3."),
        ],
    ),
    Question(
        "Your loss goes 10, 8, 9, 15, 40, with a correct gradient and a fixed step. What helps?",
        right=(
            "A smaller step size",
            "Below the limit $J$ never rises. Here it fell at first only because the flat "
            "directions improved faster than the steep one grew.",
        ),
        wrong=[
            (
                "More steps",
                "The steep error grows by the same factor at every step. Waiting makes it worse.",
            ),
            (
                "Another start, to avoid this false bottom",
                "$J$ is convex, so it has only one bottom. And a dip would not make it rise.",
            ),
        ],
    ),
    Question(
        "You standardise the input, fit a line, and run descent until it converges. "
        "What has standardising changed?",
        right=(
            "The weights and the number of steps, but no prediction",
            "The same lines are on offer under new names, so the best one is the same line.",
        ),
        wrong=[
            (
                "The lowest loss, which is now smaller than it was",
                "Shifting and scaling the input adds no new line to choose from.",
            ),
            (
                "The number of steps, but none of the final weights",
                "The slope is now per standard deviation, and the intercept is the value at the "
                "mean, so both numbers change.",
            ),
        ],
    ),
    Question(
        "For a hundred steps in a row, $J$ has changed by less than 0.001. What do you know?",
        right=(
            "Little: you may be near the minimum, or far from it",
            "A step changes $J$ by about $\\alpha\\|\\nabla J\\|^2$, which a tiny $\\alpha$ makes "
            "small anywhere.",
        ),
        wrong=[
            (
                "The weights are close to the least-squares weights",
                "On raw horsepower the loss looked settled while the slope had the wrong sign.",
            ),
            (
                "The step size is too large for the run to settle",
                "Past the limit, $J$ soon changes by more and more at each step.",
            ),
        ],
    ),
]
