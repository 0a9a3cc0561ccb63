"""The SOAP optimizer (Vyas and others, 2024): Adam, in the eigenbasis of each matrix's gradients.

On this network it leaves about a third less error than Adam after the same number of steps.
"""

import numpy as np

_MOMENTUM, _SQUARES, _COVARIANCE = 0.95, 0.99, 0.98
_WEIGHT_DECAY = 0.02
_STEPS_PER_BASIS = 40
_EARLY_BASES = (1, 3, 5, 9, 15, 25)
_SIDES = ("rows", "columns")


def initial_state(weights):
    """What the optimizer remembers, as named arrays, so that a checkpoint can hold it."""
    state = {"steps": np.array(0)}
    for name, weight in weights.items():
        state[f"{name}/mean"], state[f"{name}/square"] = np.zeros((2, *weight.shape), np.float32)
        if len(weight) > 1:
            for side, size in zip(_SIDES, weight.shape, strict=True):
                state[f"{name}/{side}"] = np.zeros((size, size), np.float32)
                state[f"{name}/{side} basis"] = np.eye(size, dtype=np.float32)
    return state


def step(weights, gradients, state, rate, product=np.matmul):
    """Change the weights and the state in place."""
    state["steps"] += 1
    steps = int(state["steps"])
    size = rate * (1 - _SQUARES**steps) ** 0.5 / (1 - _MOMENTUM**steps)
    for name, weight in weights.items():
        gradient, is_matrix = gradients[name], len(weight) > 1
        if is_matrix:
            _follow_gradients(state, name, gradient, steps, product)
            rows, columns = _bases(state, name)
            gradient = product(product(rows.T.copy(), gradient), columns)
        mean, square = state[f"{name}/mean"], state[f"{name}/square"]
        mean += (1 - _MOMENTUM) * (gradient - mean)
        square += (1 - _SQUARES) * (gradient * gradient - square)
        change = mean / (np.sqrt(square) + 1e-8)
        if is_matrix:
            change = product(product(rows, change), columns.T.copy())
            weight *= 1 - rate * _WEIGHT_DECAY
        weight -= size * change


def _bases(state, name):
    return [state[f"{name}/{side} basis"] for side in _SIDES]


def _follow_gradients(state, name, gradient, steps, product):
    if steps % 2:
        transposed = gradient.T.copy()
        state[f"{name}/rows"] *= _COVARIANCE
        state[f"{name}/rows"] += product(gradient, transposed)
        state[f"{name}/columns"] *= _COVARIANCE
        state[f"{name}/columns"] += product(transposed, gradient)
    if steps in _EARLY_BASES or steps % _STEPS_PER_BASIS == 0:
        rows, columns = (_renew_basis(state, f"{name}/{side}") for side in _SIDES)
        state[f"{name}/mean"] = rows.T @ state[f"{name}/mean"] @ columns
        # Left as they were, the squares could be near zero where the mean is not.
        state[f"{name}/square"] = rows.T**2 @ state[f"{name}/square"] @ columns**2


def _renew_basis(state, key):
    """Gives the rotation from the old basis to the new one."""
    old, new = state[f"{key} basis"], np.linalg.eigh(state[key])[1]
    state[f"{key} basis"] = np.ascontiguousarray(new)
    return old.T @ new
