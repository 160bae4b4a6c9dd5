"""What the solvers and cross-validation stand on: input checks, centring and factorisation."""
