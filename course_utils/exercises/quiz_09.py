"""The quiz of lesson 09."""

from .quiz import Question

QUIZ = [
    Question(
        "You compare 8 degrees by 5-fold cross-validation, then refit. How many fits is that?",
        right=("41", "Five rounds for each of the eight degrees, and one refit of the winner."),
        wrong=[
            ("9", "That is one validation split. Here every degree is fitted in every round."),
            ("14", "The counts multiply: each of the eight degrees needs its own five rounds."),
            ("45", "The refit is one fit, on all the training rows. It needs no folds."),
        ],
    ),
    Question(
        "Ten-fold cross-validation has chosen degree 3. Which predictor goes on to the test set?",
        right=(
            "A new cubic, fitted to all the training rows",
            "Cross-validation chose a method. The refit gives that method all the data it may use.",
        ),
        wrong=[
            (
                "The cubic from the round with the lowest error",
                "That round most likely had the easiest fold, and its fit lacks a tenth of the "
                "rows.",
            ),
            (
                "A new cubic, fitted to the training and test rows",
                "Then it has seen the test set, and its score there is a training error.",
            ),
        ],
    ),
    Question(
        "For degrees 1 to 5, the errors are 9, 9.2, 4.3, 4.0 and 4.1, each with a standard error "
        "of 0.5. What does the one-standard-error rule choose?",
        right=("Degree 3", "The ceiling is 4.0 + 0.5, and degree 3 is the simplest under it."),
        wrong=[
            ("Degree 1", "That is the first rise, which stops just before the big fall."),
            ("Degree 4", "That is the lowest. It sets the ceiling, but a simpler model is under."),
            ("Degree 5", "It is under the ceiling, but the rule looks for the simplest that is."),
        ],
    ),
    Question(
        "Your five fold errors are 41, 26, 19, 21 and 1,390. What do you check first?",
        right=(
            "The order of the rows, and what is in fold 5",
            "One fold is unlike the rest. Sorted rows do this, and so can a single wild example.",
        ),
        wrong=[
            (
                "Whether the median would be a steadier summary",
                "It would hide the warning. Find out why the fit fails on those rows.",
            ),
            (
                "Whether held-out rows have leaked into the fits",
                "A leak tends to make errors too low. It does not explain a huge one.",
            ),
        ],
    ),
    Question(
        "Which step is safe to do once, on all the rows, before cross-validating?",
        right=(
            "Converting horsepower to kilowatts",
            "The factor is fixed. Nothing is learned from the rows, so nothing can leak.",
        ),
        wrong=[
            (
                "Keeping the inputs that best match the target",
                "The held-out targets help to choose. That made pure noise look predictable.",
            ),
            (
                "Filling in gaps with the column's mean",
                "The mean is learned from data, held-out rows included. The leak is usually "
                "small, but it is one.",
            ),
        ],
    ),
    Question(
        "Leave-one-out gives the same error for every shuffle. What does that tell you?",
        right=(
            "Only that the folds are always the same",
            "Each fold is one example, in whatever order. Another data set would still give "
            "another number.",
        ),
        wrong=[
            (
                "That it equals the generalization error",
                "It is still a mean of $n$ noisy losses, from one data set.",
            ),
            (
                "That the test set is no longer needed",
                "If you choose with it, the winner's score is flattered like any other.",
            ),
        ],
    ),
]
