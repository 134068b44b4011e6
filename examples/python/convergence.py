# %% [markdown]
# # A grid convergence study
#
# The Taylor-Green vortex is an exact solution of the Navier-Stokes equations: a lattice of eddies
# that keeps its shape as it decays. Here a uniform stream carries it along as well. If a method is
# of order p, then halving both the cell and the time step divides its error by 2ᵖ.
#
# Run this file with Python, or open it as a notebook in VS Code, Spyder or Jupytext.

# %%
import numpy as np
import whorl
from numpy.typing import NDArray

VISCOSITY = 0.02
STREAM = (0.5, 0.25)
END = 0.5
METHODS = {
    "classic": {"preset": "classic"},
    "multigrid": {"preset": "classic", "pressure.solver": "multigrid"},
    "accurate": {"preset": "accurate"},
}


def exact(x: NDArray[np.float64], y: NDArray[np.float64], t: float) -> NDArray[np.float64]:
    """The velocity in a periodic box of 2 × 2, with u and v along the first axis."""
    x, y = np.pi * (x - STREAM[0] * t), np.pi * (y - STREAM[1] * t)
    decay = np.exp(-2 * np.pi**2 * VISCOSITY * t)
    u = STREAM[0] + decay * np.sin(x) * np.cos(y)
    v = STREAM[1] - decay * np.cos(x) * np.sin(y)
    return np.array([u, v])


def solve(method: str, cells: int) -> whorl.Session:
    settings = {
        **METHODS[method],
        "domain.size": [2, 2],
        "grid.resolution": cells,
        # With a longer step, the finest grid would get another Runge-Kutta scheme than the rest.
        "time.step": 0.25 / cells,
        "fluid.viscosity": VISCOSITY,
        "edges": {side: {"kind": "periodic"} for side in ("left", "right", "bottom", "top")},
    }
    session = whorl.Session(None, settings)
    # On a staggered grid, u and v are sampled at different points.
    for axis, name in enumerate("uv"):
        x, y = session.coordinates(name)
        session.set_field(name, exact(x, y, 0)[axis])
    session.run_until(END)
    return session


# %% [markdown]
# A notebook shows a session as a picture. With no ink in the fluid, it is the vorticity.

# %%
solve("accurate", 64)

# %% [markdown]
# The error is the root mean square of the difference between u and the exact solution.


# %%
def error(session: whorl.Session) -> float:
    x, y = session.coordinates("u")
    return float(np.sqrt(np.mean((session.field("u") - exact(x, y, session.time)[0]) ** 2)))


grids = [16, 32, 64, 128]
orders = {}
print("method    cells  error     order")
for method in METHODS:
    errors = np.array([error(solve(method, cells)) for cells in grids])
    orders[method] = np.log2(errors[:-1] / errors[1:])
    for cells, size, order in zip(grids, errors, [None, *orders[method]], strict=True):
        print(f"{method:9} {cells:5}  {size:.2e}  " + (f"{order:.2f}" if order else ""))

# %% [markdown]
# Stam's Stable Fluids, the preset `classic`, does not converge: its 20 sweeps leave more of the
# pressure unsolved on each finer grid. With multigrid in their place it is of first order. The
# preset `accurate` is of second order.

# %%
assert orders["classic"][-1] < 0.5
assert abs(orders["multigrid"][-1] - 1) < 0.15
assert abs(orders["accurate"][-1] - 2) < 0.15
