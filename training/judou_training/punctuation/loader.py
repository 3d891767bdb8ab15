"""Cuts a run's coming rounds in other processes, so that a GPU does not wait for its text."""

from collections.abc import Mapping
from concurrent.futures import Future, ProcessPoolExecutor

import torch
from torch import multiprocessing

from .config import TrainConfig
from .dataset import Dataset
from .windows import Windows, training_round

_worker_data: Dataset


def _start_worker(data: Dataset) -> None:
    global _worker_data
    _worker_data = data
    torch.set_num_threads(1)


def _round(settings: TrainConfig, before: Mapping[str, int], first: int, count: int) -> Windows:
    return training_round(_worker_data, settings, before, first, count)


class Loader:
    """Gives what `training_round` gives, with any number of workers. With none, in place."""

    def __init__(self, data: Dataset, settings: TrainConfig, workers: int = 0) -> None:
        self.data, self.settings, self.workers = data, settings, workers
        self.coming: dict[tuple[int, int], Future[Windows]] = {}
        # PyTorch's context hands tensors back through shared memory.
        context = multiprocessing.get_context()
        self.pool = (
            ProcessPoolExecutor(workers, context, _start_worker, (data,)) if workers else None
        )

    def round(self, before: Mapping[str, int], first: int, count: int) -> Windows:
        """`before` must be the same in every call."""
        if self.pool is None:
            return training_round(self.data, self.settings, before, first, count)
        stride = self.settings.steps_per_round * self.settings.batch
        wanted = [(first + ahead * stride, count) for ahead in range(self.workers + 1)]
        self.coming = {
            rows: self.coming.get(rows) or self.pool.submit(_round, self.settings, before, *rows)
            for rows in wanted
        }
        return self.coming.pop(wanted[0]).result()

    def close(self) -> None:
        if self.pool:
            self.pool.shutdown(cancel_futures=True)
        self.coming = {}
