"""The learned network in Numba, a position at a time, for the millions that self-play values.

``inputs`` and ``network`` compute what their NumPy twins in the folder above do, and a test holds
them to that. The twins let an expert play without Numba; only these can learn.

Numba tests every signed index for being negative, which is slow. So the busiest indexes are kept in
unsigned arrays, and padding is found by ``< 0``, after which the compiler knows the sign.
"""
