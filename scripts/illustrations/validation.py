"""The plots and the table of docs/validation.md."""

import csv
import re
from pathlib import Path

from PIL import Image

from manual_pages import ROOT


def table(cases):
    lines = ["| case | quantity | Whorl | published | off by | bound | source |", "|---" * 7 + "|"]
    for case in cases.values():
        for index, row in enumerate(case["comparisons"]):
            off = row["ours"] - row["published"]
            off = f"{off / abs(row['published']):+.2%}" if "%" in row["bound"] else f"{off:+.4f}"
            cells = [f"`{case['name']}`" if index == 0 else "", row["quantity"], f"{row['ours']:.5g}",
                     f"{row['published']:.5g}", off + ("" if row["passed"] else " MISS"),
                     row["bound"], row["source"]]
            lines.append("| " + " | ".join(cells) + " |")
    return "\n".join(lines) + "\n"


def plot_cavity(whorl, axes, case, viscosity):
    probes = whorl("run", "check-cavity", "--until", "100", "--set", f"fluid.viscosity={viscosity}")["probes"]
    axes.plot(probes[0]["y"], probes[0]["u"], label="Whorl: u against y")
    axes.plot(probes[1]["x"], probes[1]["v"], label="Whorl: v against x")
    for row in (row for row in case["comparisons"] if "line" in row):
        positions, _, published = zip(*row["line"])
        axes.plot(positions, published, "kx" if "Ghia" in row["source"] else "ko", mfc="none", ms=5,
                  label=row["source"] if row["quantity"].startswith("u") else None)
    axes.set(title=case["about"], xlabel="position on the centreline", ylabel="speed / lid speed")


def plot_cylinder(whorl, axes, case):
    whorl("run", "check-cylinder", "--until", "9", "--csv", "forces.csv")
    rows = list(csv.DictReader(Path("forces.csv").read_text(encoding="utf-8").splitlines()))
    for name, label in ("cd", "drag"), ("cl", "lift"):
        axes.plot([float(row["time"]) for row in rows], [float(row[f"bodies.0.{name}"]) for row in rows],
                  label=f"Whorl: {label}", lw=1)
    peaks = [row["published"] for row in case["comparisons"] if row["quantity"].startswith("peak")]
    axes.hlines(peaks, 0, 9, "k", "dashed", lw=0.8, label="published peaks")
    axes.set(title=case["about"], xlabel="time, s", ylabel="coefficient", ylim=(-1.3, 3.6))


def plot_heat(axes, cases):
    heated = [case for name, case in cases.items() if name.startswith("heated")]
    rayleighs = [float(case["name"].split("-")[-1]) for case in heated]
    for index, row in enumerate(heated[0]["comparisons"]):
        rows = [case["comparisons"][index] for case in heated]
        axes.loglog(rayleighs, [one["ours"] for one in rows], ".-", label=f"Whorl: {row['quantity']}")
        axes.loglog(rayleighs, [one["published"] for one in rows], "ko", mfc="none", ms=8,
                    label=row["source"] if index == 2 else None)
    axes.set(title="Heated cavity", xlabel="Rayleigh number")


def plots_and_table(whorl, file):
    # This is imported here so that the tests can list the pictures without the `docs` packages.
    import matplotlib.pyplot as plt

    cases = {case["name"]: case for case in whorl("validate")["cases"]}
    page = ROOT / "docs/validation.md"
    page.write_text(re.sub(r"(?<=<!-- generated: results -->\n).*?(?=<!-- end -->)", table(cases),
                           page.read_text(encoding="utf-8"), flags=re.S), encoding="utf-8")
    figure, grid = plt.subplots(2, 2, figsize=(11, 8), layout="constrained")
    plot_cavity(whorl, grid[0, 0], cases["cavity-100"], 0.01)
    plot_cavity(whorl, grid[0, 1], cases["cavity-1000"], 0.001)
    plot_cylinder(whorl, grid[1, 0], cases["cylinder-shedding"])
    plot_heat(grid[1, 1], cases)
    for axes in grid.flat:
        axes.grid(alpha=0.3)
        axes.legend(fontsize=9)
    figure.savefig("plots.png", dpi=90)
    with Image.open("plots.png") as plots:
        plots.convert("RGB").quantize(256, Image.FASTOCTREE).save(file, optimize=True)
