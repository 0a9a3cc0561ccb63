"""A variant on one page, from the solver, the expert and simulation."""
