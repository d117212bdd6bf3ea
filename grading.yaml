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

  optimization:
    title: Scaling and optimization
    exercises:
      standard_scale: 2
      minmax_scale: 2
      robust_scale: 2
      numerical_gradient: 2.5
      minibatch_epoch: 4
      momentum_step: 1.5
      minimize: 3
      describe_run: 1.5
      choice_local_minimum: 0.5
      choice_learning_rate: 0.5
      choice_scaler: 0.5

  basis_functions:
    title: Basis functions
    exercises:
      polynomial_basis: 2
      gaussian_basis: 2
      sigmoidal_basis: 2
      interaction_basis: 1.5
      one_hot: 2
      fit_exponential: 2.5
      residuals: 1
      validation_curve: 3
      best_degree: 2
      written_assumption: 2

  regularization:
    title: Regularization
    exercises:
      ridge_cost: 1.5
      ridge_gradient: 2
      # Any method may be used for a fit, and thousands of steps in plain Python take a while.
      ridge_fit: {points: 2.5, cpu_seconds: 90}
      lasso_cost: 1
      soft_threshold: 1
      lasso_fit: {points: 3, cpu_seconds: 90}
      elastic_net_cost: 1.5
      elastic_net_fit: {points: 2, cpu_seconds: 90}
      choose_lambda: {points: 2, cpu_seconds: 240}
      bayesian_fit: {points: 2, cpu_seconds: 90}
      choice_huge_lambda: 0.5
      choice_which_penalty: 0.5
      choice_standardise: 0.5

  logistic_regression:
    title: Logistic regression
    exercises:
      sigmoid: 1.5
      predict_proba: 1
      log_loss: 2.5
      logistic_cost: 2
      logistic_gradient: 2.5
      logistic_fit: {points: 3, cpu_seconds: 90}
      logistic_lasso_cost: 1
      logistic_lasso_fit: {points: 3, cpu_seconds: 90}
      classify: 1.5
      confusion_matrix: 1.5
      choice_convexity: 0.5
