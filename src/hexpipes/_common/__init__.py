"""What both games share and neither knows: checks, wording, the JSON envelope and shuffling."""
