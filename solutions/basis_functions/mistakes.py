import math

import numpy as np
from reference import (
    fit_exponential,
    gaussian_basis,
    interaction_basis,
    one_hot,
    polynomial_basis,
    sigmoidal_basis,
    validation_curve,
)

from autograder import mistake

NO_ONES = "The column of ones is missing. It goes first, for the intercept."
TRANSPOSED = "Rows and columns are swapped. Each example needs its own row."
TRUNCATED = "The results are stored in an integer array, which drops their fractions. Make that array float."


def with_ones(columns):
    return np.column_stack([np.ones(len(columns)), columns])


def offsets(x, centers):
    return x[:, None] - centers


@mistake("polynomial_basis", hint="The highest power is missing. `range(n)` stops at n − 1.")
def one_power_short(x, degree):
    return polynomial_basis(x, degree)[:, :-1]


@mistake("polynomial_basis", hint="The powers start at 1. Start at x⁰, the column of ones.")
def starts_at_the_first_power(x, degree):
    return polynomial_basis(x, degree)[:, 1:]


@mistake("polynomial_basis", hint="The powers run from highest to lowest, as `np.vander` has them. Start at x⁰.")
def highest_power_first(x, degree):
    return polynomial_basis(x, degree)[:, ::-1]


@mistake(
    "polynomial_basis", hint="There are two columns of ones. x⁰ is already one, so there is no need to add another."
)
def ones_twice(x, degree):
    return with_ones(polynomial_basis(x, degree))


@mistake("polynomial_basis", hint="It always stops at x². Use the `degree` that is passed in.")
def always_quadratic(x, degree):
    return polynomial_basis(x, 2)


@mistake("polynomial_basis", hint=TRANSPOSED)
def powers_as_rows(x, degree):
    return polynomial_basis(x, degree).T


@mistake(
    "polynomial_basis", hint="Large powers of integers overflow and wrap round. Convert x to floats before, not after."
)
def integer_powers(x, degree):
    return (x[:, None] ** np.arange(degree + 1)).astype(float)


@mistake("gaussian_basis", hint=NO_ONES)
def bumps_alone(x, centers, s):
    return gaussian_basis(x, centers, s)[:, 1:]


@mistake("gaussian_basis", hint="The bumps are too narrow: the 2 in the divisor 2s² is missing.")
def no_two(x, centers, s):
    return with_ones(np.exp(-(offsets(x, centers) ** 2) / s**2))


@mistake("gaussian_basis", hint="The width is not squared. The divisor is 2s².")
def width_not_squared(x, centers, s):
    return with_ones(np.exp(-(offsets(x, centers) ** 2) / (2 * s)))


@mistake("gaussian_basis", hint="It multiplies by s² where it should divide. Python reads `a / 2 * b` as (a/2)·b.")
def multiplies_by_the_width(x, centers, s):
    return gaussian_basis(x, centers, 1 / s)


@mistake("gaussian_basis", hint="The 2 is squared along with s, giving 4s². Square s alone.")
def squares_the_two(x, centers, s):
    return with_ones(np.exp(-(offsets(x, centers) ** 2) / (2 * s) ** 2))


@mistake("gaussian_basis", hint="The values grow away from the centre. The minus sign is missing, or is being squared.")
def no_minus(x, centers, s):
    return with_ones(np.exp(offsets(x, centers) ** 2 / (2 * s**2)))


@mistake("gaussian_basis", hint="Each bump is scaled like a probability density. Here there is no factor in front.")
def normal_density(x, centers, s):
    return with_ones(gaussian_basis(x, centers, s)[:, 1:] / (s * np.sqrt(2 * np.pi)))


@mistake("gaussian_basis", hint=TRUNCATED)
def integer_bumps(x, centers, s):
    return gaussian_basis(x, centers, s).astype(x.dtype)


@mistake("sigmoidal_basis", hint=NO_ONES)
def steps_alone(x, centers, s):
    return sigmoidal_basis(x, centers, s)[:, 1:]


@mistake("sigmoidal_basis", hint="The steps fall where they should rise. Check the sign in the exponent, and of x − μ.")
def falling_steps(x, centers, s):
    return sigmoidal_basis(x, centers, -s)


@mistake(
    "sigmoidal_basis", hint="Only the centre is divided by s. Division comes before subtraction: check the brackets."
)
def divides_only_the_centre(x, centers, s):
    return sigmoidal_basis(x, centers / s, 1)


@mistake("sigmoidal_basis", hint="The width has no effect. Divide the distance from the centre by `s`.")
def ignores_the_width(x, centers, s):
    return sigmoidal_basis(x, centers, 1)


@mistake("sigmoidal_basis", hint="It divides by s². Unlike a Gaussian bump, a step divides by s itself.")
def width_squared(x, centers, s):
    return sigmoidal_basis(x, centers, s**2)


@mistake("sigmoidal_basis", hint="This is 1 + e⁻ᶻ, which is what Python makes of `1 / 1 + …`. Bracket the denominator.")
def denominator_not_bracketed(x, centers, s):
    return with_ones(1 + np.exp(-offsets(x, centers) / s))


@mistake("sigmoidal_basis", hint="Far to the right, eᶻ overflows and ∞/∞ is NaN. Use a form with one exponential.")
def infinity_over_infinity(x, centers, s):
    grown = np.exp(offsets(x, centers) / s)
    return with_ones(grown / (1 + grown))


@mistake(
    "sigmoidal_basis", hint="`math.exp` raises an error on a large argument. `np.exp` gives infinity, which works here."
)
def math_exp_overflows(x, centers, s):
    return with_ones([[1 / (1 + math.exp(-z)) for z in row] for row in offsets(x, centers) / s])


@mistake("interaction_basis", hint=NO_ONES)
def interaction_without_ones(features):
    return interaction_basis(features)[:, 1:]


@mistake(
    "interaction_basis", hint="The last column is a sum, which a linear model could already make. It needs a product."
)
def sum_for_product(features):
    return np.column_stack([with_ones(features), features.sum(axis=1)])


@mistake("interaction_basis", hint="The last column holds one total for all rows, a dot product. Multiply row by row.")
def dot_product(features):
    return np.column_stack([with_ones(features), np.full(len(features), features[:, 0] @ features[:, 1])])


@mistake(
    "interaction_basis", hint="x₁ and x₂ themselves are missing. The product joins them, and does not replace them."
)
def product_alone(features):
    return interaction_basis(features)[:, [0, 3]]


@mistake("interaction_basis", hint=TRANSPOSED)
def terms_as_rows(features):
    return interaction_basis(features).T


@mistake("one_hot", hint="The first category has a column too. Leave it out: a row of zeros stands for it.")
def keeps_the_first_category(values, categories):
    return one_hot(values, [None, *categories])


@mistake("one_hot", hint="The last category is left out. It is the first that gets no column.")
def drops_the_last_category(values, categories):
    return one_hot(values, [None, *categories[:-1]])


@mistake("one_hot", hint="The categories are put in alphabetical order. Keep the order in which they are given.")
def sorts_the_categories(values, categories):
    return one_hot(values, sorted(categories))


@mistake("one_hot", hint="A category that never occurs loses its column. The columns depend on `categories` alone.")
def drops_unused_categories(values, categories):
    coded = one_hot(values, categories)
    return coded[:, coded.any(axis=0)]


@mistake(
    "one_hot", hint="The first category gets a 1 in the last column, as index −1 would give. Its row is all zeros."
)
def first_category_wraps_round(values, categories):
    return np.eye(len(categories) - 1)[[categories.index(value) - 1 for value in values]]


@mistake("one_hot", hint=TRANSPOSED)
def categories_as_rows(values, categories):
    return one_hot(values, categories).T


@mistake("one_hot", hint="It removes the first entry from the caller's `categories`. A slice makes a new list instead.")
def pops_the_first_category(values, categories):
    categories.pop(0)
    return one_hot(values, [None, *categories])


@mistake("fit_exponential", hint="The first result is ln a, the line's intercept. Undo the logarithm to get a.")
def returns_log_a(x, y):
    a, b = fit_exponential(x, y)
    return np.log(a), b


@mistake("fit_exponential", hint="The two results are swapped. a comes first, and b second.")
def rate_first(x, y):
    return fit_exponential(x, y)[::-1]


@mistake(
    "fit_exponential", hint="The slope and the intercept are mixed up. `np.polyfit`, for one, gives the slope first."
)
def slope_for_intercept(x, y):
    a, b = fit_exponential(x, y)
    return np.exp(b), np.log(a)


@mistake("fit_exponential", hint="The second result is eᵇ. The line's slope is b already, so only a needs converting.")
def exponentiates_both(x, y):
    a, b = fit_exponential(x, y)
    return a, np.exp(b)


@mistake("fit_exponential", hint="The line is fitted to logarithms in base 10. The model has base e: `np.log` is ln.")
def base_ten(x, y):
    return fit_exponential(x, np.exp(np.log10(y)))


@mistake("fit_exponential", hint="The line is fitted to y itself. It is ln y that lies on a straight line.")
def no_logarithm(x, y):
    return fit_exponential(x, np.exp(y))


@mistake("residuals", hint="The sign is flipped. Unlike the error in a gradient, a residual is truth minus prediction.")
def prediction_minus_truth(X, y, theta):
    return X @ theta - y


@mistake("residuals", hint="The signs are lost. A residual is negative where the point lies below the fit.")
def absolute_residuals(X, y, theta):
    return np.abs(y - X @ theta)


@mistake("residuals", hint="The residuals are squared. Return the plain differences, with their signs.")
def squared_residuals(X, y, theta):
    return (y - X @ theta) ** 2


@mistake("residuals", hint="The intercept θ₀ is left out. `X` already has its column of ones, so use all of θ.")
def residuals_without_intercept(X, y, theta):
    return y - X[:, 1:] @ theta[1:]


@mistake("residuals", hint="`-=` changes the caller's `y`. Build a new array.")
def subtracts_in_place(X, y, theta):
    y -= X @ theta
    return y


@mistake(
    "validation_curve", hint="A second polynomial is fitted to the validation data. Measure the training fit on it."
)
def refits_on_validation(x_train, y_train, x_val, y_val, degrees):
    train_mse, _ = validation_curve(x_train, y_train, x_val, y_val, degrees)
    return train_mse, validation_curve(x_val, y_val, x_val, y_val, degrees)[0]


@mistake("validation_curve", hint="The errors are halved, as in the cost J. The mean squared error has no ½.")
def halved_errors(x_train, y_train, x_val, y_val, degrees):
    return tuple(mse / 2 for mse in validation_curve(x_train, y_train, x_val, y_val, degrees))


@mistake("validation_curve", hint="These are root mean squared errors. Leave out the square root.")
def root_errors(x_train, y_train, x_val, y_val, degrees):
    return tuple(np.sqrt(mse) for mse in validation_curve(x_train, y_train, x_val, y_val, degrees))


@mistake(
    "validation_curve", hint="The squared errors are added up but not averaged. Divide each sum by its set's size."
)
def summed_errors(x_train, y_train, x_val, y_val, degrees):
    train_mse, val_mse = validation_curve(x_train, y_train, x_val, y_val, degrees)
    return train_mse * len(y_train), val_mse * len(y_val)


@mistake("validation_curve", hint="The validation error is divided by the size of the training set. Use its own size.")
def divides_by_training_size(x_train, y_train, x_val, y_val, degrees):
    train_mse, val_mse = validation_curve(x_train, y_train, x_val, y_val, degrees)
    return train_mse, val_mse * len(y_val) / len(y_train)


@mistake("validation_curve", hint="The two results are swapped. The training errors come first.")
def validation_first(x_train, y_train, x_val, y_val, degrees):
    return validation_curve(x_train, y_train, x_val, y_val, degrees)[::-1]


@mistake(
    "validation_curve", hint="It fits degrees 0, 1, 2, …, which are places in the list. Use the entries of `degrees`."
)
def places_for_degrees(x_train, y_train, x_val, y_val, degrees):
    return validation_curve(x_train, y_train, x_val, y_val, range(len(degrees)))


@mistake("best_degree", hint="This is the winner's place in the list. Return the entry of `degrees` at that place.")
def returns_the_place(x_train, y_train, x_val, y_val, degrees):
    return np.argmin(validation_curve(x_train, y_train, x_val, y_val, degrees)[1])


@mistake(
    "best_degree", hint="This is the winner's place plus 1. `degrees` need not be 1, 2, 3, …, so look the degree up."
)
def returns_the_place_plus_one(x_train, y_train, x_val, y_val, degrees):
    return returns_the_place(x_train, y_train, x_val, y_val, degrees) + 1


@mistake(
    "best_degree", hint="It picks the closest fit to the training data, which overfits. Judge by validation error."
)
def least_training_error(x_train, y_train, x_val, y_val, degrees):
    return degrees[np.argmin(validation_curve(x_train, y_train, x_val, y_val, degrees)[0])]


@mistake("best_degree", hint="It picks the degree with the largest validation error. The best has the least.")
def largest_validation_error(x_train, y_train, x_val, y_val, degrees):
    return degrees[np.argmax(validation_curve(x_train, y_train, x_val, y_val, degrees)[1])]


@mistake("best_degree", hint="This is the least validation error itself. Return the degree that gives it.")
def returns_the_error(x_train, y_train, x_val, y_val, degrees):
    return np.min(validation_curve(x_train, y_train, x_val, y_val, degrees)[1])


@mistake(
    "best_degree", hint="It stops looking once the error rises. The error can fall again, so compare every degree."
)
def stops_at_the_first_rise(x_train, y_train, x_val, y_val, degrees):
    rises = np.diff(validation_curve(x_train, y_train, x_val, y_val, degrees)[1], append=np.inf) > 0
    return degrees[np.argmax(rises)]


@mistake("best_degree", hint="Each degree is compared with the first one only. Update the best error so far as well.")
def best_error_not_updated(x_train, y_train, x_val, y_val, degrees):
    errors = validation_curve(x_train, y_train, x_val, y_val, degrees)[1]
    return degrees[np.flatnonzero(errors <= errors[0])[-1]]
