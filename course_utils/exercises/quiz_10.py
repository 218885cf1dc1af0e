"""The quiz of lesson 10."""

from .quiz import Question

QUIZ = [
    Question(
        "You try many values of $\\lambda$ and keep the one with the lowest training error. "
        "Which do you get?",
        right=(
            "The smallest that you tried",
            "Least squares minimises $J$, and any penalty pulls the weights away from there. "
            "Only held-out data can show the benefit.",
        ),
        wrong=[
            (
                "The largest that you tried",
                "That gives the smallest weights, and the worst fit to the training set.",
            ),
            (
                "The one that balances bias and variance",
                "Training error does not see the harm that variance does. It rewards it.",
            ),
        ],
    ),
    Question(
        "As $\\lambda$ grows without limit, what does ridge come to predict?",
        right=(
            "The mean of the targets",
            "Every other weight goes to zero, and the free intercept does the best that it can.",
        ),
        wrong=[
            ("Zero, for every input", "That would happen if the intercept were penalised too."),
            (
                "The best straight line",
                "The slope is charged for like any other weight, so it goes as well.",
            ),
        ],
    ),
    Question(
        "One standardised feature has the least-squares weight 0.4. With $\\lambda = 1$, what "
        "weights do ridge and the lasso give?",
        right=(
            "Ridge 0.2, lasso 0",
            "Ridge divides by $1 + \\lambda$. The lasso takes off $\\lambda/2$, and stops at zero.",
        ),
        wrong=[
            ("Ridge 0, lasso 0.2", "It is the other way round. Dividing never reaches zero."),
            ("Ridge 0.2, lasso −0.1", "Past zero, the error and the penalty would both grow."),
            ("Ridge 0.4, lasso 0", "Ridge moves it too: near 0.4, shrinking costs almost no fit."),
        ],
    ),
    Question(
        "You skip standardising, and change one input from kilometres to metres. What happens to "
        "its part in a ridge fit?",
        right=(
            "It is held back much less than before",
            "It needs a weight a thousand times smaller, and that costs a millionth as much.",
        ),
        wrong=[
            (
                "It is held back much more than before",
                "The penalty is on the weight, and larger inputs need a smaller one.",
            ),
            (
                "Nothing, as the weight just rescales to match",
                "That is true of least squares. A penalty notices the weight's size.",
            ),
        ],
    ),
    Question(
        "The lasso gives a car's displacement the weight zero. What have you learned?",
        right=(
            "It adds too little to the features that were kept",
            "Too little to pay this penalty, that is. The car's weight says much the same thing.",
        ),
        wrong=[
            (
                "It is of no use for predicting a car's fuel economy",
                "On its own it predicts well. It is dropped because another feature stands in.",
            ),
            (
                "Fitting a larger engine would leave the economy as it is",
                "A fit to observed cars says what goes with what, and not what causes what.",
            ),
        ],
    ),
    Question(
        "Your Gaussian prior and the noise stay the same, and you collect twice the data. What "
        "happens to the matching $\\lambda$?",
        right=(
            "It halves",
            "$\\lambda = \\sigma^2/(n\\tau^2)$. More evidence outweighs the prior.",
        ),
        wrong=[
            ("It doubles", "That would give the prior more say as the evidence grows."),
            (
                "It stays the same",
                "It would if the loss were a sum. $J$ is a mean, so the $n$ moves into $\\lambda$.",
            ),
        ],
    ),
]
