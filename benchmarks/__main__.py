"""python -m benchmarks [PART...]. docs/performance.md gives the method and the current figures."""

import os
import platform
import secrets
from importlib.metadata import version

import click

from scythe_rules import __version__
from scythe_rules.support.storage import BUILD

from . import environment, learning, memory, playouts, processes, repairs, stats, validation

PARTS = (
    "playouts",
    "learning",
    "validation",
    "pettingzoo",
    "gymnasium",
    "workers",
    "import",
    "memory",
    "streaming",
    "stats",
    "repairs",
)


@click.command(help="Run all the benchmarks, or the named parts.")
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--seed", type=int, help="By default a fresh one, which is printed.")
@click.option("--repeats", type=click.IntRange(1), default=7, show_default=True)
@click.option("--seconds", type=float, default=1.0, show_default=True, help="For each sample.")
@click.option("--games", type=click.IntRange(10), default=10_000, show_default=True)
def main(parts, seed, repeats, seconds, games):
    seed = secrets.randbelow(10**6) if seed is None else seed
    peers = ", ".join(
        f"{p} {version(p)}"
        for p in ("chess", "rust-chess", "catanatron", "open_spiel", "pettingzoo")
    )
    print(f"scythe-rules {__version__} ({BUILD}); {peers}")
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, seed {seed}")
    print("Each figure is a median, with the lowest and the highest in brackets.")
    runs = {
        "playouts": lambda: playouts.run(seed, repeats, seconds),
        "learning": lambda: learning.run(seed, repeats, seconds),
        "validation": lambda: validation.run(seed, repeats),
        "pettingzoo": lambda: environment.run(seed, repeats, seconds),
        "gymnasium": lambda: environment.run_gymnasium(seed, repeats, seconds),
        "workers": lambda: processes.run_workers(seed, repeats),
        "import": lambda: processes.run_import(repeats),
        "memory": lambda: memory.run(seed, repeats, games),
        "streaming": lambda: validation.run_streaming(seed, games),
        "repairs": lambda: repairs.run(seed),
        "stats": lambda: stats.run(seed, games),
    }
    for part in parts or PARTS:
        runs[part]()


if __name__ == "__main__":
    main()
