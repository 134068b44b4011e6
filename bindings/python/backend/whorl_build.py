"""The PEP 517 build backend of Whorl's Python package. It needs CMake, and no other package.

Its one config setting, `build-dir`, names a CMake build folder to use and to keep. Without it, the
solver is built in a temporary folder.
"""

import base64
import hashlib
import io
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path

from whorl_bundle import bundle

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("whorl: the package needs Python 3.11 or later")

import tomllib

ROOT = Path(__file__).resolve().parents[3]
# These are what a source distribution needs in order to build.
SOURCES = ["CMakeLists.txt", "LICENSE", "pyproject.toml", "docs/python.md", "assets/scenes"]
SOURCES += ["assets/validation", "bindings/c", "bindings/python", "cmake", "include", "src"]
SOURCES += ["scripts/install-packages", "scripts/packages.txt"]
HOW_TO_INSTALL = (
    "On Debian or Ubuntu, `scripts/install-packages run` installs all that the build needs. "
    "Elsewhere, install the equivalents of the `run` packages in scripts/packages.txt."
)

Settings = Mapping[str, str] | None


def prepare_metadata_for_build_wheel(
    metadata_directory: str, config_settings: Settings = None
) -> str:
    """Lets pip check the requirements before the build, which takes minutes."""
    _build_folder(config_settings)
    folder = Path(metadata_directory, f"whorl-{_version()}.dist-info")
    folder.mkdir(exist_ok=True)
    (folder / "METADATA").write_bytes(_metadata())
    return folder.name


def build_wheel(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None
) -> str:
    """Builds the solver with CMake, and packs it with the libraries that it needs."""
    with tempfile.TemporaryDirectory() as temporary:
        contents = bundle(_build(_build_folder(config_settings) or Path(temporary)))
    tag = f"py3-none-{contents.platform}"
    info = f"whorl-{_version()}.dist-info"
    files = {f"whorl/{name}": data for name, data in contents.files.items()}
    for name, text in {"LICENSE": (ROOT / "LICENSE").read_bytes(), **contents.licenses}.items():
        files[f"{info}/licenses/{name}"] = text
    files[f"{info}/METADATA"] = _metadata()
    files[f"{info}/WHEEL"] = (
        f"Wheel-Version: 1.0\nGenerator: whorl_build\nRoot-Is-Purelib: false\nTag: {tag}\n"
    ).encode()
    record = "".join(f"{name},sha256={_digest(data)},{len(data)}\n" for name, data in files.items())
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()

    wheel = Path(wheel_directory, f"whorl-{_version()}-{tag}.whl")
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return wheel.name


def build_sdist(sdist_directory: str, config_settings: Settings = None) -> str:
    """Packs the sources of the solver and of its bindings."""
    stem = f"whorl-{_version()}"
    with tarfile.open(Path(sdist_directory, f"{stem}.tar.gz"), "w:gz") as archive:
        for name in SOURCES:
            archive.add(ROOT / name, f"{stem}/{name}", filter=_without_caches)
        metadata = _metadata()
        entry = tarfile.TarInfo(f"{stem}/PKG-INFO")
        entry.size = len(metadata)
        archive.addfile(entry, io.BytesIO(metadata))
    return f"{stem}.tar.gz"


def _without_caches(entry: tarfile.TarInfo) -> tarfile.TarInfo | None:
    return None if entry.name.endswith("__pycache__") else entry


def _build_folder(settings: Settings) -> Path | None:
    for name in (settings or {}).keys() - {"build-dir"}:
        sys.exit(f'whorl: there is no config setting "{name}"; there is only "build-dir"')
    return Path(settings["build-dir"]).resolve() if settings else None


def _build(folder: Path) -> Path:
    """Builds the package in a CMake build folder, and returns the package's folder."""
    cmake = shutil.which("cmake")
    if not cmake:
        sys.exit(f"whorl: the build needs CMake, which is not on the PATH. {HOW_TO_INSTALL}")
    generated = ("build.ninja", "Makefile", "whorl.sln")
    if not any((folder / name).exists() for name in generated):
        options = ["-DCMAKE_BUILD_TYPE=Release", "-DWHORL_BINDINGS=ON"]
        options += ["-DWHORL_APP=OFF", "-DWHORL_INSTALL=OFF"]
        if shutil.which("ninja") and "CMAKE_GENERATOR" not in os.environ:
            options.append("-GNinja")
        if subprocess.call([cmake, "-S", ROOT, "-B", folder, *options]) != 0:
            sys.exit(
                f"whorl: a compiler or library is missing, as CMake says above. {HOW_TO_INSTALL}"
            )
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(_usable_cores())
    build = [
        "--build",
        str(folder),
        "--config",
        "Release",
        "--target",
        "python",
        "--parallel",
        jobs,
    ]
    if subprocess.call([cmake, *build]) != 0:
        sys.exit(f"whorl: the build in {folder} failed, as the messages above say")
    return folder / "python" / "whorl"


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _version() -> str:
    found = re.search(r"project\(whorl VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text("utf-8"))
    if not found:
        sys.exit("whorl: CMakeLists.txt gives no version")
    return found[1]


def _metadata() -> bytes:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    lines = [
        "Metadata-Version: 2.1",
        f"Name: {project['name']}",
        f"Version: {_version()}",
        f"Summary: {project['description']}",
        f"License: {project['license']['text']}",
        f"Requires-Python: {project['requires-python']}",
        *(f"Requires-Dist: {requirement}" for requirement in project["dependencies"]),
        *(f"Classifier: {classifier}" for classifier in project["classifiers"]),
        "Description-Content-Type: text/markdown",
        "",
        (ROOT / project["readme"]).read_text("utf-8"),
    ]
    return "\n".join(lines).encode()


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
