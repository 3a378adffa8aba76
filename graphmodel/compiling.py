"""Numba kernels, compiled once for each version of their source. Questions never import this."""

import logging
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, ParamSpec, TypeVar, cast

import numba
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys
from platformdirs import user_cache_path
from xxhash import xxh3_64_hexdigest

_log = logging.getLogger(__name__)
_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")


class _QuickCache(FunctionCache):  # type: ignore[misc]
    """Numba's own first imports its whole compiler and SciPy, which doubles our start-up."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        rtsys.initialize(target_context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(sig, target_context)


def kernel(function: Callable[_Parameters, _Result]) -> Callable[_Parameters, _Result]:
    """Compile a function that Python calls. It releases the GIL, so threads use every core."""
    package = Path(sys.modules[function.__module__].__file__ or "").parent
    numba.config.CACHE_DIR = str(_cache_folder(package))  # type: ignore[attr-defined]
    compiled = numba.njit(nogil=True, error_model="numpy")(function)
    compiled._cache = _QuickCache(function)
    return cast("Callable[_Parameters, _Result]", compiled)


def step(function: Callable[_Parameters, _Result]) -> Callable[_Parameters, _Result]:
    """Compile a function that only kernels of the same package call."""
    compiled = numba.njit(error_model="numpy")(function)
    return cast("Callable[_Parameters, _Result]", compiled)


@cache
def _cache_folder(package: Path) -> Path:
    # Numba notices a change to a kernel's own file, but not to the files of the steps it calls.
    source = b"".join(path.read_bytes() for path in sorted(package.glob("*.py")))
    folder = user_cache_path("phrasegraph") / "kernels" / xxh3_64_hexdigest(source)
    if not folder.exists():
        _log.info("Compiling the %s kernels. This is done once.", package.name)
    return folder
