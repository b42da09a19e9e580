"""What the benchmark's peers share: the request, its arrays, and the clock."""

import json
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

type Floats = NDArray[np.float32]


def read_request() -> dict[str, Any]:
    request: dict[str, Any] = json.loads(sys.argv[1])
    return request


def read_floats(path: str, columns: int | None = None) -> Floats:
    values = np.fromfile(path, dtype=np.float32)
    return values if columns is None else values.reshape(-1, columns)


def best_seconds(work: Callable[[], object]) -> float:
    """The best of at least three runs, and of as many as fit in a second."""
    times: list[float] = []
    while len(times) < 3 or sum(times) < 1:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)
