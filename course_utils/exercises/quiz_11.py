"""The quiz of lesson 11."""

from .quiz import Question

QUIZ = [
    Question(
        "A new table has just arrived. Which of these must wait until the test rows are set aside?",
        right=(
            "Plotting the target to choose the inputs",
            "Choosing by eye is still choosing. Whatever shapes the model must see training rows "
            "only.",
        ),
        wrong=[
            (
                "Counting the rows that have missing values",
                "That tells you which rows you have, and nothing about which model will win.",
            ),
            (
                "Finding out the units of each of the columns",
                "Do that first of all. It involves no example's target.",
            ),
        ],
    ),
    Question(
        "The residuals are level against your one input, but slope against a column that you left "
        "out. What should you try?",
        right=(
            "Adding that column as an input",
            "It predicts your misses, so it knows something that your model does not.",
        ),
        wrong=[
            (
                "Raising the degree of the polynomial",
                "Level residuals say that there is little more to be had from this input.",
            ),
            (
                "Adding a penalty on the weights",
                "A penalty calms a model that follows noise. It cannot supply missing information.",
            ),
        ],
    ),
    Question(
        "The test error for a price in euros is 400, with an interval from 225 to 625. What is the "
        "typical miss?",
        right=(
            "20 euros, and plausibly 15 to 25",
            "The error is in squared euros. Take the root of the estimate and of both ends.",
        ),
        wrong=[
            (
                "400 euros, and plausibly 225 to 625",
                "Those are mean squared errors, so their unit is the euro squared.",
            ),
            (
                "Between 15 and 25 euros for 95% of items",
                "The interval is for the average. Single misses range much more widely.",
            ),
        ],
    ),
    Question(
        "A polynomial fitted to the years 1960 to 1985 has a tiny error in shuffled "
        "cross-validation. What does that tell you about its prediction for 2000?",
        right=(
            "Very little, as no fold looked that far ahead",
            "Every held-out row lay among training rows. Nothing measured how the curve behaves "
            "beyond them.",
        ),
        wrong=[
            (
                "That it is good, since held-out rows were used",
                "They came from the same years. The estimate is for new examples like those.",
            ),
            (
                "That it is good, if the data set is large",
                "More rows pin the curve down within those years. They cannot show that the same "
                "formula holds later.",
            ),
        ],
    ),
    Question(
        "The test error disappoints you, so you try five more models and report the best test "
        "error of the six. What is wrong with that number?",
        right=(
            "It tends to be too low",
            "The winner won partly by luck on these rows. They have become a validation set.",
        ),
        wrong=[
            (
                "It tends to be too high",
                "Picking the smallest of six noisy numbers pushes the result down, not up.",
            ),
            (
                "Nothing: no fit used the test rows",
                "No weights were fitted to them, but the choice among the models was.",
            ),
        ],
    ),
    Question(
        "In your model, heavier cars get fewer miles per gallon. What has the test set confirmed?",
        right=(
            "That weight helps to predict mpg for similar cars",
            "A test measures predictions, for examples from the same source as the test rows.",
        ),
        wrong=[
            (
                "That lightening a car gains what the formula says",
                "Heavy cars also have larger engines, and the weight takes the credit for both. "
                "To learn what a change causes, you need more than a good fit.",
            ),
            (
                "That the formula holds for cars of any weight or age",
                "The test cars covered the same weights and years as the training cars.",
            ),
        ],
    ),
]
