"""The sources hold nothing that is known to stop MSVC or Apple's Clang."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# These have the extensions, each beside its counterpart in standard C++. The C API's header
# marks what a shared library exports, in each compiler's words.
WITH_EXTENSIONS = {"compiler_hints.h", "four_lanes.h", "whorl.h"}
# Code in such a folder is compiled only by GCC or Clang, and never with windows.h.
NOT_FOR_MSVC = {"posix", "linux", "macos", "web"}
RULES = {
    r"\b(__attribute__|__builtin_\w+|__?asm_*|asm|__int128\w*|_*typeof_*|__restrict\w*"
    r"|__PRETTY_FUNCTION__|__declspec|_Pragma)\b|\b(gnu|clang|msvc)::": "a compiler's extension",
    r"#\s*pragma\s+(?!once|omp parallel for)\w+": "a pragma that MSVC lacks",
    r"\?\s*:(?!:)|\bcase\b[^:\n]*\.\.\.": "an extension of GCC's grammar",
    r"\bM_(PI\w*|E|SQRT\w+|LN\w+|LOG\w+|\d_\w+)\b": "not in standard C++; see <numbers>",
    r"\b(near|far|pascal)\b": "a macro of windows.h",
}
TEXT = re.compile(
    r'R"(\w*)\(.*?\)\1"|//[^\n]*|/\*.*?\*/|"(\\.|[^"\\\n])*"|\'(\\.|[^\'\\\n])\'', re.S
)
MAX_LITERAL = 16380


def obstacles_in(source):
    """Returns the line number and a description of each."""
    found = [
        (source.count("\n", 0, text.start()) + 1, "a literal that is too long for MSVC")
        for text in TEXT.finditer(source)
        if len(text[0].encode()) > MAX_LITERAL
    ]
    code = TEXT.sub(lambda text: "0" + "\n" * text[0].count("\n"), source)
    for pattern, what in RULES.items():
        found += [
            (code.count("\n", 0, word.start()) + 1, f"{word[0]} is {what}")
            for word in re.finditer(pattern, code)
        ]
    return found


class StandardCxx(unittest.TestCase):
    def test_each_kind_of_obstacle_is_found_on_its_line(self):
        for code in [
            "__builtin_expect(a, 1);",
            "[[gnu::cold]] void f();",
            "#pragma GCC unroll 4",
            "#pragma omp simd",
            "return a ?: b;",
            "case 1 ... 4:",
            "return 2 * M_PI;",
            "float far = 1;",
            f'auto text = "{"x" * MAX_LITERAL}x";',
        ]:
            with self.subTest(code[:30]):
                self.assertEqual([line for line, _ in obstacles_in(f"/*\n*/\n{code}")], [3])

    def test_comments_and_strings_are_no_obstacle(self):
        self.assertEqual(obstacles_in('f(a ? "far" : R"(asm\n)", \'"\'); // near "M_PI'), [])

    def test_the_sources_have_no_obstacle(self):
        paths = [
            path
            for folder in ["include", "src", "bindings", "examples", "bench"]
            for path in (ROOT / folder).rglob("*")
            if path.suffix in {".c", ".cpp", ".h"}
            and path.name not in WITH_EXTENSIONS
            and not NOT_FOR_MSVC & set(path.relative_to(ROOT).parts)
        ]
        self.assertIn(ROOT / "src/cpu/parallel/team.cpp", paths)
        found = [
            f"{path.relative_to(ROOT)}:{line}: {what}"
            for path in paths
            for line, what in obstacles_in(path.read_text(encoding="utf-8"))
        ]
        self.assertEqual(found, [], "base/compiler_hints.h has hints for every compiler")
