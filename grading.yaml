title: Regression

# The seed fixes the graded cases. This one is public: change it before you set these assignments.
seed: example-course

# What graded functions may import, beside the standard library.
packages: [numpy, scipy.special]
# A graded function that calls one of these earns 0.
ready_made_solvers: [sklearn, statsmodels, scipy.optimize]

feedback: full
timezone: UTC

assignments:
  linear_regression:
    title: Linear regression
    exercises:
      add_intercept: 1
      predict: 1
      cost: 3
      gradient: 3
      update: 1
      gradient_descent: 4
      least_squares: 2
      rmse: 1
      mae: 1
      r_squared: 1.5
      choice_task: 0.5
      choice_slope: 0.5
      choice_outlier: 0.5
