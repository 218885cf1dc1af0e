"""The published lessons keep standards of size and detail that an instructor's own need not."""

PUBLISHED = """start_here recap closed_form gradient_descent stochastic_gradient_descent
polynomial_features overfitting bias_variance test_error model_selection regularization real_data
many_columns"""


def is_published(lesson):
    return lesson.name[3:] in PUBLISHED.split()
