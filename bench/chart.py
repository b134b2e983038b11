#!/usr/bin/env python3
"""Draws the chart of docs/performance.md from that page's table of walking workloads."""

import re
from pathlib import Path

DOCS = Path(__file__).resolve().parents[1] / "docs"
SERIES = {"Floor": "#9aa9bb", "Throng": "#e0a020", "Colyseus": "#7a63f0"}
LEFT, PIXELS_PER_POINT, BAR = 100, 4.2, 16


def read_rows() -> list[dict[str, str]]:
    page = (DOCS / "performance.md").read_text()
    table = page[page.index("| Workload | Throng |") :].split("\n\n")[0]
    head, _, *rows = ([cell.strip(" `") for cell in line.split("|")] for line in table.split("\n"))
    return [dict(zip(head, row)) for row in rows]


def text(x: float, y: float, words: str) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}">{words}</text>'


def draw(rows: list[dict[str, str]]) -> str:
    parts = [text(12, 22, "CPU, as a share of one core; less is better")]
    y = 40
    for row in rows:
        parts.append(text(12, y + 1.5 * BAR + 6, row["Workload"]))
        for name, colour in SERIES.items():
            if share := re.match(r"(\d+)%", row[name]):
                width = int(share[1]) * PIXELS_PER_POINT
                box = f'x="{LEFT}" y="{y}" width="{width:.0f}" height="{BAR}"'
                parts.append(f'<rect {box} fill="{colour}"/>')
                parts.append(text(LEFT + width + 6, y + 12, f"{name} {row[name]}"))
                y += BAR + 2
        y += 14

    frame = f'width="780" height="{y}"'
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" {frame} font-family="sans-serif"'
            ' font-size="13">',
            f'<rect {frame} fill="white"/>',
            *parts,
            "</svg>\n",
        ]
    )


if __name__ == "__main__":
    (DOCS / "images/cpu.svg").write_text(draw(read_rows()))
