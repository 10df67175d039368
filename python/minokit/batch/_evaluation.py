"""Calling a user's evaluation for a search, and taking its answer from any library's array."""

from collections.abc import Callable, Sized
from contextlib import suppress
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from minokit import _native
from minokit.batch._positions import Positions, wrap


class _HasDLPack(Protocol):
    def __dlpack_device__(self) -> object: ...


Evaluate: TypeAlias = Callable[[Positions], Sized | _HasDLPack]
_DLPACK_CPU = 1


def values_of(evaluate: Evaluate, leaves: _native._Positions) -> NDArray[np.float64]:
    """Return what `evaluate` makes of `leaves`. The native module refuses a NaN."""
    values, count = _as_array(answer := evaluate(wrap(leaves))), len(leaves)
    if not np.can_cast(values.dtype, np.float64, "same_kind"):
        given = f"an array of {values.dtype}" if values.ndim else type(answer).__name__
        raise TypeError(f"evaluate must return an array of real numbers, not {given}")
    if values.shape not in [(count,), (count, 1)]:
        raise ValueError(
            f"evaluate must return the shape ({count},), with a value for each position, "
            f"not {values.shape}"
        )
    return np.require(values.reshape(count), np.float64, ["C", "A"])


def _as_array(answer: Any) -> NDArray[Any]:
    if type(answer) is not np.ndarray and np.ma.is_masked(answer):
        raise ValueError("evaluate returned an array in which some values are masked")
    if hasattr(answer, "requires_grad"):
        # PyTorch exports no tensor that has a gradient, and NumPy lacks some of its types.
        tensor = answer.detach().cpu()
        answer = tensor.double() if tensor.is_floating_point() else tensor
    if hasattr(answer, "__dlpack__") and not isinstance(answer, np.ndarray):
        # What NumPy cannot take this way, such as JAX's bfloat16, may still convert itself.
        with suppress(BufferError, RuntimeError, TypeError):
            is_on_cpu = answer.__dlpack_device__()[0] == _DLPACK_CPU
            return np.from_dlpack(answer) if is_on_cpu else np.from_dlpack(answer, device="cpu")
    try:
        return np.asarray(answer)
    except ValueError as error:
        raise ValueError(f"what evaluate returned is not an array: {error}") from None
