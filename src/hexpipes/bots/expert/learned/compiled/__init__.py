"""The learned network in Numba, a position at a time, for the millions that self-play values.

``inputs`` and ``network`` compute what their NumPy twins in the folder above do, and a test holds
them to that. The twins let an expert play without Numba; only these can learn.

Numba checks every signed index for being negative. The arrays of indexes here are unsigned, and
padding is found by ``< 0``, because both let the compiler drop that check.
"""
