"""Gathers the contents of a wheel: the package, the libraries that it needs, and their licences."""

import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from dataclasses import dataclass, field
from pathlib import Path

# The manylinux standard lets a wheel assume these libraries.
SYSTEM_LIBRARIES = re.compile(r"lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+|z)\.so\.|ld-linux|ld64")
# The code or the data of these Debian packages is compiled into the solver's library.
BUILT_IN = ["fonts-inter", "libglm-dev", "libutfcpp-dev", "nlohmann-json3-dev"]


@dataclass
class Contents:
    """The files of the package by name, and the platform tag that is true of them."""

    files: dict[str, bytes]
    platform: str
    licenses: dict[str, bytes] = field(default_factory=dict)


class CannotBundle(Exception):
    """The wheel has to use this machine's libraries."""


def bundle(package: Path) -> Contents:
    """Bundles the libraries if it can, and otherwise says why the wheel is for this machine."""
    files = {path.name: path.read_bytes() for path in sorted(package.iterdir()) if path.is_file()}
    try:
        return _bundled(files, package / "libwhorl.so")
    except CannotBundle as reason:
        print(
            f"whorl: the wheel needs the libraries that it was built with: {reason}",
            file=sys.stderr,
        )
        return Contents(files, re.sub(r"[-.]", "_", sysconfig.get_platform()))


def _bundled(files: dict[str, bytes], library: Path) -> Contents:
    if sys.platform != "linux" or not shutil.which("dpkg-query"):
        raise CannotBundle(
            "their licences are looked up with Debian's dpkg-query, which is not here"
        )
    needed = _needed_libraries(library)
    if not needed:
        raise CannotBundle("ldd lists none of them")
    licenses = _licenses([*map(_package_of, needed.values()), *BUILT_IN])

    # A process loads one library of each name, so a bundled one must not have the name of one that
    # another package needs. A name of the same length can be replaced without moving anything.
    renamed = {name: "whl" + name[3:] for name in needed}
    binaries = {renamed[name]: path.read_bytes() for name, path in needed.items()}
    binaries[library.name] = files[library.name]
    for old, new in renamed.items():
        for name, data in binaries.items():
            binaries[name] = data.replace(f"{old}\0".encode(), f"{new}\0".encode())
    # A library needs all that its own libraries need, so this puts those before it.
    order = sorted(needed, key=lambda name: len(_needed_libraries(needed[name])))
    binaries["libraries.txt"] = "".join(f"{renamed[name]}\n" for name in order).encode()

    # It may use anything of this machine's C library, and so needs one that is at least as new.
    major, minor = (os.confstr("CS_GNU_LIBC_VERSION") or "").split()[1].split(".")[:2]
    return Contents(files | binaries, f"manylinux_{major}_{minor}_{platform.machine()}", licenses)


def _output(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return done.stdout if done.returncode == 0 else ""


def _needed_libraries(library: Path) -> dict[str, Path]:
    found = re.findall(r"^\s*(\S+) => (.+?)(?: \(0x\w+\))?$", _output("ldd", library), re.MULTILINE)
    return {name: Path(path) for name, path in found if not SYSTEM_LIBRARIES.search(name)}


def _package_of(library: Path) -> str:
    # Debian may list a file under either /lib or /usr/lib, which are one folder.
    path = str(library.resolve())
    for name in (path, path.removeprefix("/usr")):
        if owner := _output("dpkg-query", "--search", name):
            return owner.split(":")[0]
    raise CannotBundle(f"{library} is in no Debian package, so its licence is not known")


def _licenses(packages: list[str]) -> dict[str, bytes]:
    """Reads each package's copyright file, and the licence texts that it refers to."""
    licenses = {}
    for package in packages:
        notice = Path("/usr/share/doc", package, "copyright")
        if not notice.exists():
            raise CannotBundle(f"{notice} is missing")
        text = licenses[f"{package}.txt"] = notice.read_bytes()
        for name in re.findall(rb"/usr/share/common-licenses/([\w.-]*\w)", text):
            if (common := Path("/usr/share/common-licenses", name.decode())).exists():
                licenses[common.name] = common.read_bytes()
    return licenses
