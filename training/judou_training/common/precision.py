"""Where training runs, and in which float type. Weights and their updates stay in float32."""

import os

import torch


def best_device() -> torch.device:
    """This process's GPU, if there is one."""
    if torch.cuda.is_available():
        return torch.device("cuda", int(os.environ.get("LOCAL_RANK", 0)))
    return torch.device("cpu")


def spare_cores() -> int:
    """The cores that this process can leave to others: none, unless a GPU does its work."""
    if best_device().type != "cuda":
        return 0
    return max((os.cpu_count() or 1) // int(os.environ.get("LOCAL_WORLD_SIZE", 1)) - 1, 0)


def has_bfloat16(device: torch.device) -> bool:
    """Without the instructions for it, bfloat16 is several times slower than float32."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return torch.cpu._is_avx512_bf16_supported()


def mixed_precision(device: torch.device) -> torch.autocast:
    return torch.autocast(device.type, torch.bfloat16, enabled=has_bfloat16(device))
