"""The examples run, and give the orders of theory and the Strouhal numbers of experiments."""

import sys

from support import ROOT, Case, run

# Williamson's (1988) fit, St = −3.3265 / Re + 0.1816 + 0.00016 Re, at the example's Re.
PUBLISHED = {60: 0.1358, 90: 0.1590, 120: 0.1731, 150: 0.1834}


class Examples(Case):
    def table(self, name):
        text = run(sys.executable, "-B", ROOT / "examples/python" / name, cwd=self.folder())
        print(text)
        return [line.split() for line in text.splitlines()[1:]]

    def test_the_methods_converge_at_first_and_at_second_order(self):
        finest = {row[0]: float(row[3]) for row in self.table("convergence.py") if row[1] == "128"}
        self.assertAlmostEqual(finest["multigrid"], 1, delta=0.15)
        self.assertAlmostEqual(finest["accurate"], 2, delta=0.15)

    def test_the_sweep_on_dask_is_within_three_percent_of_experiments(self):
        found = {int(row[0]): float(row[1]) for row in self.table("strouhal.py")}
        self.assertEqual(found.keys(), PUBLISHED.keys())
        for reynolds, strouhal in found.items():
            self.assertAlmostEqual(strouhal / PUBLISHED[reynolds], 1, delta=0.03)
