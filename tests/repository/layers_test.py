"""Each folder of src/ includes only the headers of the libraries that its CMakeLists.txt links."""

import re
import unittest
from pathlib import Path

SRC = Path(__file__).resolve().parents[2] / "src"


def links_in(text):
    """Returns the folders that a CMakeLists.txt links publicly, and all that it links."""
    public, every = set(), set()
    calls = r"(?:whorl_library\(|target_link_libraries\(whorl_)\w+([^)]*)\)"
    for arguments in re.findall(calls, re.sub("#.*", "", text)):
        scope = None
        for word in arguments.split():
            if word.isupper():
                scope = word
            elif word.startswith("whorl_"):
                every.add(word.removeprefix("whorl_"))
                if scope == "PUBLIC":
                    public.add(word.removeprefix("whorl_"))
    return public, every


def visible_from(folder, links):
    """A library sees itself, what it links, and whatever those pass on as PUBLIC."""
    seen, waiting = {folder}, list(links[folder][1])
    while waiting:
        if (other := waiting.pop()) in links and other not in seen:
            seen.add(other)
            waiting += links[other][0]
    return seen


class Layers(unittest.TestCase):
    def test_only_public_links_are_passed_on(self):
        links = {
            "a": links_in("whorl_library(a PRIVATE whorl_b) # whorl_d"),
            "b": links_in("whorl_library(b PUBLIC whorl_c fmt::fmt PRIVATE whorl_d)"),
            "c": links_in("whorl_library(c)\ntarget_link_libraries(whorl_c PUBLIC whorl_e)"),
            "d": links_in("whorl_library(d)"),
            "e": links_in("whorl_library(e)"),
        }
        self.assertEqual(visible_from("a", links), {"a", "b", "c", "e"})

    def test_no_folder_includes_a_library_that_it_does_not_link(self):
        links = {
            path.parent.name: links_in(path.read_text(encoding="utf-8"))
            for path in SRC.glob("*/CMakeLists.txt")
        }
        self.assertIn("method", visible_from("cpu", links))
        strays = []
        for folder in links:
            allowed = visible_from(folder, links)
            for path in [*(SRC / folder).rglob("*.h"), *(SRC / folder).rglob("*.cpp")]:
                text = path.read_text(encoding="utf-8")
                strays += [
                    f"src/{path.relative_to(SRC)} includes {other}/{rest}"
                    for other, rest in re.findall(r'^#include ["<]([\w.]+)/(.*)[">]', text, re.M)
                    if other == ".." or (other in links and other not in allowed)
                ]
        self.assertEqual(strays, [])
