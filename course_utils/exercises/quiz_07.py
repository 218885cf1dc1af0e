"""The quiz of lesson 07."""

from .quiz import Question

QUIZ = [
    Question(
        "What does the variance at an input $x$ measure?",
        right=(
            "How the prediction there changes between training sets",
            "Hold $x$ still, draw the data again, refit, and watch the prediction move.",
        ),
        wrong=[
            (
                "How much the fitted curve goes up and down near that input",
                "That is a property of one curve. A very wiggly curve that came out the same "
                "for every data set would have no variance.",
            ),
            (
                "How far the targets there scatter about the true function",
                "That is the noise, $\\sigma^2$. It is there before anyone fits anything.",
            ),
        ],
    ),
    Question(
        "At one input the truth is 5 and $\\sigma = 1$. Over many data sets the predictions have "
        "mean 3 and standard deviation 3. What is the expected squared error there?",
        right=("14", "Noise 1, bias² 4 and variance 9."),
        wrong=[
            ("6", "That is 1 + 2 + 3. Each of the three must be squared before you add."),
            ("13", "That is the error against the truth. A new target has its own noise too."),
            ("36", "That is (1 + 2 + 3)². The cross terms average to zero, so only squares add."),
        ],
    ),
    Question(
        "You fit a line to the wave, then collect a hundred times as many examples. What happens?",
        right=(
            "The variance nearly vanishes, and the bias stays",
            "The line settles down, but it is still a line.",
        ),
        wrong=[
            (
                "The bias nearly vanishes, and the variance stays",
                "No number of examples can bend a line. They can only hold it still.",
            ),
            (
                "Both nearly vanish, and only the noise is left",
                "That needs a model that can take the shape of the truth.",
            ),
            (
                "The noise averages out, and the other two parts stay",
                "The noise term comes from the new target, which your examples do not touch.",
            ),
        ],
    ),
    Question(
        "Degree 12 has almost no bias on the wave. What does that say about your own fit?",
        right=(
            "Little: it is the mean of many fits that is close",
            "You get one fit, and with 15 examples it is usually far from that mean somewhere.",
        ),
        wrong=[
            (
                "It is close to the truth, except for a small constant",
                "A single fit can be far off, so long as other fits are far off the other way.",
            ),
            (
                "It will beat a cubic, because the cubic has more bias",
                "The cubic's slight bias buys a much smaller variance, and it usually wins.",
            ),
        ],
    ),
    Question(
        "A thousand bootstrap fits lie almost on top of each other. What may you conclude?",
        right=(
            "Another sample would give much the same fit",
            "The variance is small. That is all that the bundle's width can tell you.",
        ),
        wrong=[
            (
                "The true function lies inside the bundle of fits",
                "The lines through the cars agree closely, and the cars bend away from them all.",
            ),
            (
                "Predictions for new examples will have small errors",
                "The error also holds the noise and the bias, and the bundle shows neither.",
            ),
        ],
    ),
]
