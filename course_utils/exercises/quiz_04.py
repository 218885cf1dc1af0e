"""The quiz of lesson 04."""

from .quiz import Question

QUIZ = [
    Question(
        "The gradient of a random batch is unbiased. What does that promise?",
        right=(
            "Its mean over all batches is the true gradient",
            "The errors of different batches cancel. About any one batch it promises nothing.",
        ),
        wrong=[
            (
                "A short enough step against it always lowers the loss",
                "It lowers that batch's loss. A batch can point uphill on $J$, and then even the "
                "shortest step raises $J$.",
            ),
            (
                "It is zero wherever the true gradient is zero",
                "Only its mean is. At the minimum every example still pulls, and the pulls cancel.",
            ),
        ],
    ),
    Question(
        "With a million examples, you raise the batch size from 10 to 1,000. What happens to the "
        "typical distance between a batch gradient and the true one?",
        right=(
            "It is divided by 10",
            "The variance falls as $1/B$, and the distance as its square root. You pay a hundred "
            "times the work for it.",
        ),
        wrong=[
            ("It is divided by 100", "That is the variance, which is the distance squared."),
            (
                "It hardly changes",
                "Both batches are a tiny share of the data, but the share is not what counts. The "
                "number of examples averaged is.",
            ),
        ],
    ),
    Question(
        "SGD's loss fell quickly, and has jittered about one level ever since. The step size is "
        "constant. What is most likely to bring the loss lower?",
        right=(
            "Shrinking the step size",
            "The run is in its cloud, whose height is about proportional to $\\alpha/B$.",
        ),
        wrong=[
            (
                "Running ten times as long",
                "The noise puts back what each step takes off, so the cloud stays the same size.",
            ),
            ("Using smaller batches", "Smaller batches are noisier, so the cloud grows."),
            ("Raising the step size", "Longer steps amplify the noise, so the cloud grows."),
        ],
    ),
    Question(
        "You train on 6,000 examples in batches of 50, for 3 epochs. How many steps is that?",
        right=("360", "An epoch has 6,000/50 = 120 batches, and each batch earns one step."),
        wrong=[
            ("3", "That is what full-batch descent gets for the same work."),
            ("120", "That is one epoch. Each of the three has as many."),
            ("18,000", "That is the number of rows read. One step reads 50 of them."),
        ],
    ),
    Question(
        "You copy every row of a large data set ten times. What happens to the work needed to get "
        "within 1% of the lowest loss?",
        right=(
            "Tenfold for full-batch descent, about the same for SGD",
            "$J$ is unchanged, and so is the chance of drawing each example. Only the method that "
            "reads every row at every step pays for the copies.",
        ),
        wrong=[
            (
                "Tenfold for both, since an epoch is ten times as long",
                "An epoch is, but SGD does not have to finish one. It needs a number of steps.",
            ),
            (
                "About the same for both, since the bowl has not changed",
                "Both take about as many steps as before, but a full-batch step costs ten times "
                "as much.",
            ),
        ],
    ),
    Question(
        "You have 500 examples and 4 features, and want the weights to six digits. Which method?",
        right=(
            "The closed form",
            "With so few features it costs about as much as a few full steps, and needs no tuning.",
        ),
        wrong=[
            (
                "SGD with a decaying step",
                "It gets there in the end, but SGD is quick only to the first digit or two.",
            ),
            (
                "SGD with a constant step",
                "It stays in its cloud, and never holds six digits unless the step is minute.",
            ),
        ],
    ),
]
