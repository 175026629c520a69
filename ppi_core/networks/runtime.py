"""Where and at what precision the networks run."""

import os
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass

import torch

from ppi_core.errors import SetupError
from ppi_core.networks.cores import Result, Task, on_cores

# Torch keeps a compiled CPU kernel for each of the last 1,024 shapes, which takes much memory. Ours seldom recur.
KERNEL_CACHES = ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY")
for _cache in KERNEL_CACHES:
    os.environ.setdefault(_cache, "32")


@dataclass(frozen=True)
class Runtime:
    device: torch.device
    dtype: torch.dtype
    int8: bool = False

    @classmethod
    def choose(cls, device: str = "auto", precision: str = "auto") -> "Runtime":
        """`auto` means CUDA, then MPS, then the CPU; and bfloat16 where that hardware has it, else float32.

        On a CPU it also means an 8-bit encoder, if the bundle has the ranges for one.
        """
        if device == "auto":
            device = "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"
        try:
            chosen = torch.empty(0, device=device).device
        except (RuntimeError, AssertionError, ImportError) as error:
            raise SetupError(f"The device {device!r} is not available here. Use --device auto or cpu.") from error
        int8 = precision == "auto" and chosen.type == "cpu"
        if precision == "auto":
            precision = "bfloat16" if _has_bfloat16(chosen) else "float32"
        if precision not in ("bfloat16", "float32"):
            raise SetupError(f"There is no precision {precision!r}. Use auto, bfloat16 or float32.")
        return cls(chosen, getattr(torch, precision), int8)

    def map(
        self, run: Callable[[Task], Result], tasks: Iterable[Task], most: int | None = None
    ) -> Generator[Result, None, None]:
        """Side by side on a CPU's cores, and one after another on an accelerator."""
        return on_cores(run, tasks, most) if self.device.type == "cpu" else (run(task) for task in tasks)

    def autocast(self) -> torch.autocast:
        reduced = self.dtype != torch.float32
        return torch.autocast(self.device.type if reduced else "cpu", torch.bfloat16, enabled=reduced)


def _has_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device.type == "cpu" and any(map(torch.cpu.get_capabilities().get, ("avx512_bf16", "amx_bf16")))
