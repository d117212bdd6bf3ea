coordinate_descent:
  "theta = np.ones(len(gram))": The cost has one minimum, which the sweeps reach from any start.
  "if np.linalg.norm(theta - previous) <= SETTLED:": At most it stops one sweep sooner, at a change of 1e-11.
  "if np.linalg.norm(theta + previous) < SETTLED:": It does not stop early, and further sweeps stay at the minimum.
choose_lambda:
  "return min(lams, key=lambda lam: np.sum([error_on(fold, lam) for fold in folds]))": >-
    Every score is multiplied by the same k, so the same λ wins.
