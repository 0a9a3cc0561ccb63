"""The best boards that some tiles allow."""
