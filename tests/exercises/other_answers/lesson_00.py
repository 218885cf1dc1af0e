def shopping_bills(amounts, prices):
    return [sum(row * prices) for row in amounts]


def prediction_gaps(column, y):
    return [row[0] - target for row, target in zip(column, y, strict=True)]
