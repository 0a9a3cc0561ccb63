"""Playing Tranquility by clicking."""
