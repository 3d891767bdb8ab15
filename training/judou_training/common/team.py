"""The processes of one run under `torchrun`, or a process alone."""

import os
from collections.abc import Iterable

import torch
from torch import Tensor, distributed

from .precision import best_device


class Team:
    def __init__(self) -> None:
        self.rank, self.size = int(os.environ.get("RANK", 0)), int(os.environ.get("WORLD_SIZE", 1))
        if self.size > 1 and not distributed.is_initialized():
            if best_device().type == "cuda":
                torch.cuda.set_device(best_device())
            distributed.init_process_group("nccl" if best_device().type == "cuda" else "gloo")

    def average_gradients(self, parameters: Iterable[Tensor]) -> None:
        """By hand, since NCCL cannot reduce the bigrams' sparse gradient."""
        for parameter in parameters if self.size > 1 else ():
            if (gradient := parameter.grad) is not None:
                dense = gradient.to_dense() / self.size
                distributed.all_reduce(dense)
                parameter.grad = dense.to_sparse(1) if gradient.is_sparse else dense

    def disband(self) -> None:
        if self.size > 1:
            distributed.barrier()
            distributed.destroy_process_group()
