"""The quiz of lesson 06."""

from .quiz import Question

QUIZ = [
    Question(
        "On the same data, degree 8 has training error 0.02 and degree 3 has 0.07. "
        "Which will predict better?",
        right=(
            "These numbers cannot tell you",
            "Degree 8 was sure to do at least as well in training, whatever the truth is.",
        ),
        wrong=[
            (
                "Degree 8, as its error is lower",
                "It may, but its training error would be the lower one even on pure noise.",
            ),
            (
                "Degree 3, as it is the simpler",
                "It may, but with plenty of data and an intricate truth, degree 8 wins.",
            ),
        ],
    ),
    Question(
        "The noise has $\\sigma = 2$. What is the lowest generalization error that any predictor "
        "can have?",
        right=("4", "The floor is $\\sigma^2$. Even $f^*$ misses each new target by its noise."),
        wrong=[
            ("0", "Training error can reach 0, but nobody can predict the noise in a new point."),
            ("2", "That is the size of a typical miss. The error is the mean of their squares."),
        ],
    ),
    Question(
        "With $\\sigma^2 = 1$, your training error is 5.0 and your test error is 5.1. "
        "What is most likely to help?",
        right=(
            "More features",
            "The errors agree, far above the floor: the model is too stiff for the pattern.",
        ),
        wrong=[
            (
                "More examples",
                "More data closes the gap between the two errors, and it has closed already.",
            ),
            ("A lower degree", "That is a cure for overfitting. It would make this model stiffer."),
        ],
    ),
    Question(
        "You keep the degree at 9, and go from 12 training examples to 300. "
        "What usually happens to the training error?",
        right=(
            "It rises, and the test error falls",
            "Ten weights can nearly memorise 12 points, but not 300. The score gets more honest.",
        ),
        wrong=[
            (
                "It falls, and the test error falls too",
                "More data makes a better predictor, but a training set that is harder to fit.",
            ),
            (
                "It rises, and the test error rises too",
                "The test error falls: the noise in many points pulls the curve about less.",
            ),
        ],
    ),
    Question(
        "On the wave, the test errors for degrees 0 to 4 are 0.59, 0.30, 0.31, 0.11 and 0.12. "
        "What does the rise at degree 2 show?",
        right=(
            "That $x^2$ did not help here",
            "The wave has no use for an even power, so its weight fits noise. $x^3$ still helps.",
        ),
        wrong=[
            (
                "That every higher degree overfits",
                "Degree 3 is far better. The U is a tendency, and it can have bumps.",
            ),
            (
                "That the fitting code has a bug",
                "It would, in the training error. Nothing stops a test error from rising.",
            ),
        ],
    ),
    Question(
        "Is a polynomial of degree 12 an overfitted model?",
        right=(
            "That depends on the data",
            "On 20 noisy points from the wave it usually is. On 300 it is close to the floor.",
        ),
        wrong=[
            (
                "Yes, it has too many weights",
                "Too many for what? Thirteen weights are few when there are thousands of examples.",
            ),
            (
                "Only if its training error is 0",
                "A fit can follow much of the noise without passing through every point.",
            ),
        ],
    ),
]
