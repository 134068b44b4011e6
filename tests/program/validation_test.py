"""The whole of `whorl validate`, held to its own bounds and to the figures in README.md."""

import json
import os
import subprocess
import unittest


def error(row):
    return abs(row["ours"] - row["published"])


class Validation(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        # The results do not depend on the number of threads, and other tests use the other cores.
        cls.process = subprocess.run([os.environ["WHORL"], "validate", "--json", "--threads", "1"],
                                     text=True, capture_output=True, check=False)
        assert cls.process.stdout, cls.process.stderr
        cls.cases = json.loads(cls.process.stdout)["cases"]

    def rows(self, case_prefix="", quantity=""):
        """Returns the matching comparisons that have a bound, of which there must be some."""
        rows = [{"case": case["name"], **row}
                for case in self.cases if case["name"].startswith(case_prefix)
                for row in case["comparisons"]
                if quantity in row["quantity"] and row["bound"] != "none"]
        self.assertTrue(rows, f"no case {case_prefix}* compares {quantity}")
        return rows

    def test_every_result_meets_its_bound(self):
        self.assertEqual([row for row in self.rows() if not row["passed"]], [])
        self.assertEqual(self.process.returncode, 0, self.process.stderr)

    def test_the_lid_driven_flows_are_as_close_as_the_readme_says(self):
        for case, bound in [("cavity-1000", 0.004), ("cube-1000", 0.012)]:
            for row in self.rows(case):
                self.assertLessEqual(error(row), bound, row)

    def test_drag_and_heat_transport_are_as_close_as_the_readme_says(self):
        for case, quantity, percent in [("cylinder-steady", "drag coefficient", 0.1),
                                        ("cylinder-shedding", "drag coefficient", 0.6),
                                        ("heated-cavity", "Nusselt number", 0.1),
                                        ("sloshing", "period", 1)]:
            for row in self.rows(case, quantity):
                self.assertLessEqual(100 * error(row) / row["published"], percent, row)
