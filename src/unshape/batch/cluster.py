"""An executor on a Dask cluster."""

import warnings
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from ..errors import OptionError

_SECONDS_TO_CONNECT = 10


@contextmanager
def dask_executor(address: str) -> Iterator[tuple[Executor, int]]:
    """The executor, and how many files it can read at once."""
    try:
        from distributed import Client
    except ImportError as error:
        raise OptionError("a scheduler needs Dask; install it with: pip install 'unshape[dask]'") from error
    try:
        client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise OptionError(f"{address}: no Dask scheduler answers there: {error}") from error
    with client, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")  # each task carries its file
        if not (threads := sum(client.nthreads().values())):
            raise OptionError(f"{address}: the cluster has no workers")
        yield client.get_executor(pure=False), threads
