"""For several parameters and no formula: draws, Metropolis-Hastings and Laplace's approximation."""
