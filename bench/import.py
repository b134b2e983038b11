#!/usr/bin/python3
"""Times `throng import` and `throng check` on N elements, beside openpyxl merely reading them."""

import argparse
import json
import random
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Callable

import openpyxl
import xlsxwriter

THRONG = Path(__file__).resolve().parents[1] / "build/bin/throng"
HEADINGS = [
    ["Id", "Name", "Icon", "Level", "Price", "Attack", "Weight", "Drop", "Offset", "Upgrade"],
    ["Type", "string", "string", "int", "int", "int", "float", "float", "vector3", "string"],
    ["Ref", 0, 0, 0, 0, 0, 0, 0, 0, 1],
    ["Desc"],
]


def write_items(path: Path, count: int) -> None:
    draw = random.Random(count)
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet("Property")
        for number, heading in enumerate(HEADINGS):
            sheet.write_row(number, 0, heading)
        for index in range(count):
            texts = [f"Item{index}", f"Sword of {draw.getrandbits(40):x}", f"icons/{index % 300}"]
            whole = [draw.randrange(60), draw.randrange(10**6), draw.randrange(999)]
            real = [round(draw.random() * 50, 2), draw.random()]
            rest = [f"{index % 7},0,1.5", f"Item{draw.randrange(count)}"]
            sheet.write_row(len(HEADINGS) + index, 0, [*texts, *whole, *real, *rest])


def read_with_openpyxl(path: Path) -> None:
    """Its quickest way."""
    for sheet in openpyxl.load_workbook(path, read_only=True, data_only=True):
        for _ in sheet.iter_rows(values_only=True):
            pass


def measure(folder: Path, count: int, runs: int) -> dict[str, float]:
    book = folder / "sheets/Item.xlsx"
    book.parent.mkdir()
    write_items(book, count)
    times: dict[str, list[float]] = {}

    def clock(name: str, action: Callable[[], object]) -> None:
        start = time.perf_counter()
        action()
        times.setdefault(f"{name}_s", []).append(time.perf_counter() - start)

    def throng(name: str, *arguments: str | Path) -> None:
        clock(
            name,
            lambda: subprocess.run([THRONG, name, *arguments], check=True, capture_output=True),
        )

    for run in range(runs):
        data = folder / f"data-{run}"
        throng("import", book.parent, data)
        clock("openpyxl", lambda: read_with_openpyxl(book))
        throng("check", data)
        throng("gen", data, "--lang", "ts", "--out", folder)
        throng("workbooks", data, folder / f"sheets-{run}")

    figures = {name: statistics.median(each) for name, each in times.items()}
    return {"elements": count, **figures, "speedup": figures["openpyxl_s"] / figures["import_s"]}


def main() -> None:
    parser = argparse.ArgumentParser(
        "bench/run import", description=__doc__, epilog="Example: bench/run import 100000"
    )
    parser.add_argument("N", type=int, nargs="?", default=100_000)
    parser.add_argument("--runs", type=int, default=3, help="report the median of this many")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        figures = measure(Path(folder), options.N, options.runs)
    lines = [f"{name:<12} {value:g}" for name, value in figures.items()]
    print(json.dumps(figures, indent=2) if options.json else "\n".join(lines))


if __name__ == "__main__":
    main()
