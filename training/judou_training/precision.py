"""The float type of matrix products. Weights and their updates stay in float32."""

import torch

FASTEST_FLOAT = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32
"""Without the instructions for it, bfloat16 is several times slower than float32."""
