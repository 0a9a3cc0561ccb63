"""The parts of ``train_expert.py``."""
