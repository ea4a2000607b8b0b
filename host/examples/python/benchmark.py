"""Times the extension against PyTorch's own operations, on a GPU unless told otherwise."""

import argparse
import statistics
import time
from collections.abc import Callable

import lockstep_example as ls
import torch  # type: ignore[import-not-found, unused-ignore]

Call = Callable[[], object]
ROUNDS = 9


def seconds(device: str, repeats: int, *calls: Call) -> list[float]:
    """The median time of each call, to the end of its work. The calls take turns."""
    wait = torch.get_device_module(device).synchronize
    times: list[list[float]] = [[] for _ in calls]
    for _ in range(1 + ROUNDS):
        for call, own in zip(calls, times, strict=True):
            wait()
            start = time.perf_counter()
            for _ in range(repeats):
                call()
            wait()
            own.append((time.perf_counter() - start) / repeats)
    # The first round loads the kernels.
    return [statistics.median(own[1:]) for own in times]


def small_calls(device: str) -> None:
    x = torch.randn(1024, device=device)
    out = torch.empty_like(x)
    long, longer = (torch.randn(1 << log, device=device) for log in [16, 20])
    pairs: dict[str, tuple[Call, Call]] = {
        "gelu": (lambda: ls.gelu(x), lambda: torch.nn.functional.gelu(x)),
        "gelu with out=, against exp": (
            lambda: ls.gelu(x, out=out),
            lambda: torch.exp(x, out=out),
        ),
        "sum": (lambda: ls.sum(x), lambda: torch.sum(x)),
        "sum of 2^16": (lambda: ls.sum(long), lambda: torch.sum(long)),
        "sum of 2^20": (lambda: ls.sum(longer), lambda: torch.sum(longer)),
        "cumsum": (lambda: ls.cumsum(x), lambda: torch.cumsum(x, 0)),
        "fill_normal": (lambda: ls.fill_normal(out, 1), lambda: out.normal_()),
    }
    print("\n| A call on 1024 floats | Lockstep, µs | PyTorch, µs | Ratio |")
    print("|---|--:|--:|--:|")
    for name, pair in pairs.items():
        ours, theirs = (1e6 * each for each in seconds(device, 2000, *pair))
        print(f"| {name} | {ours:.2f} | {theirs:.2f} | {ours / theirs:.2f} |")


def scatter(device: str, log_values: int, log_slots: int) -> None:
    values = torch.randn(1 << log_values, device=device)
    slots = torch.zeros(1 << log_slots, device=device)
    indices = torch.randint_like(values, len(slots), dtype=torch.int32)
    wide = indices.long()

    def index_add(indices: torch.Tensor, is_deterministic: bool) -> torch.Tensor:
        torch.use_deterministic_algorithms(is_deterministic)
        result = slots.index_add_(0, indices, values)
        torch.use_deterministic_algorithms(False)
        return result

    result = ls.scatter_add(torch.zeros_like(slots), indices, values)
    torch.testing.assert_close(result, index_add(wide, True), rtol=1e-3, atol=1e-2)
    times = seconds(
        device,
        3,
        lambda: ls.scatter_add(slots, indices, values),
        lambda: index_add(indices, True),
        lambda: index_add(wide, True),
        lambda: index_add(indices, False),
    )
    ours, narrow, broad, unordered = (len(values) / each / 1e9 for each in times)
    # PyTorch gets whichever type of index suits it better.
    ordered = max(narrow, broad)
    cells = (f"{cell:.3g}" for cell in [ours, ordered, ours / ordered, unordered])
    print(f"| 2^{log_slots} slots |", " | ".join(cells), "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", choices=["cuda", "cpu"], default="cuda")
    parser.add_argument("--log-values", type=int, default=26, help="scatter 2^N values")
    options = parser.parse_args()
    name = torch.cuda.get_device_name() if options.device == "cuda" else "the CPU"
    print(f"PyTorch {torch.__version__} on {name}")
    small_calls(options.device)
    print(
        f"\n| Scattering 2^{options.log_values} floats, 10^9 a second | Lockstep "
        "| Deterministic `index_add_` | Ratio | Plain `index_add_` |"
    )
    print("|---|--:|--:|--:|--:|")
    for log_slots in [16, 22]:
        scatter(options.device, options.log_values, log_slots)


if __name__ == "__main__":
    main()
