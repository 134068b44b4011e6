"""What the README and the pages of docs/ hold: code, links and headings."""

import re
from dataclasses import dataclass
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parents[2]


@dataclass(frozen=True)
class Code:
    language: str  # A fence's own word, or "inline".
    text: str
    place: str  # As in "scenes.md:12".

    def file_name(self):
        """A block that starts with a comment such as `# jet.toml` is that file."""
        named = re.match(r"# (\S+\.toml)\n", self.text)
        return named and named[1]


class Page:
    def __init__(self, path):
        self.path = path
        self.text = path.read_text(encoding="utf-8")
        self.code, self.links, self.anchors = [], [], set()
        line, before = 0, None
        for token in MarkdownIt("commonmark").enable("table").parse(self.text):
            line = token.map[0] + 1 if token.map else line
            place = f"{path.name}:{line}"
            if token.type in ("fence", "code_block"):
                self.code.append(Code(token.info.strip(), token.content, place))
            if before == "heading_open":
                words = "".join(child.content for child in token.children)
                self.anchors.add(re.sub(r"[^\w\- ]", "", words.lower()).replace(" ", "-"))
            for child in token.children or []:
                if child.type == "code_inline":
                    self.code.append(Code("inline", child.content, place))
                elif child.type in ("link_open", "image"):
                    self.links.append((child.attrGet("href") or child.attrGet("src"), place))
            before = token.type

    def targets(self):
        """For each link that stays in the repository: its file, its anchor and its place."""
        for link, place in self.links:
            if not re.match(r"https?://", link):
                file, _, anchor = link.partition("#")
                yield (self.path.parent / file).resolve() if file else self.path, anchor, place


def pages():
    return [Page(path) for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]]
