"""Many games of a bot, and what they add up to."""
