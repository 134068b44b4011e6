"""Sweeps the Strouhal number of a cylinder's wake over Reynolds numbers, on Dask.

With no argument it starts two worker processes on this machine. To use a cluster whose workers
have Whorl installed, give the address of its scheduler.
"""

import sys

import whorl
from distributed import Client

REYNOLDS_NUMBERS = [60, 90, 120, 150]
CELLS_PER_DIAMETER = 12
WIDTH, HEIGHT = 32, 32  # In diameters. Nearer edges would speed the shedding up.


def strouhal(reynolds: float) -> float:
    """Runs a cylinder of diameter 1 in a stream of speed 1, until it sheds steadily."""
    settings = {
        "preset": "accurate",
        "domain.size": [WIDTH, HEIGHT],
        "grid.resolution": HEIGHT * CELLS_PER_DIAMETER,
        "time.step": 0.2,
        "fluid.viscosity": 1 / reynolds,
        "edges.left": {"kind": "inflow", "speed": 1},
        "edges.right.kind": "outflow",
        "obstacle": [{"at": [16, HEIGHT / 2], "radius": 0.5}],
        # The vortex breaks the symmetry, so that shedding starts at once.
        "start": [
            {"velocity": [1, 0]},
            {"shape": "vortex", "at": [17.2, HEIGHT / 2], "radius": 0.5, "swirl": 0.7},
        ],
    }
    # Each worker is a process of its own, so it takes only one core.
    with whorl.Session(None, settings, threads=1) as session:
        session.run_until(80)
        return float(session.readouts()["bodies"][0]["strouhal"])


def williamson(reynolds: float) -> float:
    """The fit to experiments for Re from 49 to 180, of Williamson (1988), Phys. Fluids 31, 2742."""
    return -3.3265 / reynolds + 0.1816 + 1.6e-4 * reynolds


def connect() -> Client:
    if len(sys.argv) > 1:
        return Client(sys.argv[1])
    return Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)


def main() -> None:
    with connect() as client:
        results = client.gather(client.map(strouhal, REYNOLDS_NUMBERS))
    print(" Re  Strouhal  Williamson  difference")
    for reynolds, result in zip(REYNOLDS_NUMBERS, results, strict=True):
        published = williamson(reynolds)
        print(f"{reynolds:3}  {result:8.4f}  {published:10.4f}  {result / published - 1:+10.1%}")


if __name__ == "__main__":
    main()
