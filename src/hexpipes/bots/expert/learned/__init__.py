"""The evaluation of any rules: a small network that is learned in a minute or two."""
