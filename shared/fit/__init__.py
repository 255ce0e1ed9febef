"""Fitting splats to photographs, in NumPy, with no autodiff."""
