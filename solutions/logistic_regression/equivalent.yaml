newton:
  "theta = np.ones(X.shape[1])": Only the start changes. The rounds can settle nowhere but at the one minimum.
  "slopes, hessian = (X.T @ (p - y), X.T * (p - p ** 3) @ X)": >-
    A larger Hessian only shortens the steps. The gradient alone decides where they settle.
  "slopes, hessian = (X.T @ (p - y), X.T * (p + p ** 2) @ X)": >-
    A larger Hessian only shortens the steps. The gradient alone decides where they settle.
  "if np.linalg.norm(theta - start) <= SETTLED:": At most it stops one round sooner, at a change of 1e-11.
  "if np.linalg.norm(theta + start) < SETTLED:": It does not stop early, and further rounds stay at the minimum.
