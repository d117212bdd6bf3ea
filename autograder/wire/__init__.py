"""How values cross between the judge and a worker. Nothing that a worker sends is trusted."""
