"""Keeping BLAS to one thread. On a busy machine, small products are far slower when shared."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Lock

from threadpoolctl import ThreadpoolController


class OneBlasThread:
    """The limit is process-wide, so the first thread in sets it, and the last out lifts it."""

    def __init__(self) -> None:
        self._controller, self._limit = ThreadpoolController(), ExitStack()
        self._lock, self._users = Lock(), 0

    @contextmanager
    def __call__(self) -> Iterator[None]:
        with self._lock:
            if not self._users:
                self._limit.enter_context(self._controller.limit(limits=1, user_api="blas"))
            self._users += 1
        try:
            yield
        finally:
            with self._lock:
                self._users -= 1
                if not self._users:
                    self._limit.close()


one_blas_thread = OneBlasThread()
