"""The shipped evaluation of the standard game: a graph network that took hours to train."""
