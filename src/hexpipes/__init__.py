"""Take It Easy! as a library."""
