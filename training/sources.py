"""Fetches the packages that hold the typefaces and the photographs."""

import subprocess
import tarfile
from pathlib import Path


def listed(name: str) -> list[str]:
    return Path(__file__).with_name(name).read_text().split()


def debian_package(name: str, work: Path) -> Path:
    """Return the folder where a Debian package is unpacked, fetching it the first time."""
    archives, unpacked = work / "debs", work / "unpacked" / name
    archives.mkdir(parents=True, exist_ok=True)
    unpacked.mkdir(parents=True, exist_ok=True)
    if not any(archives.glob(f"{name}_*.deb")):
        subprocess.run(["apt-get", "download", name], cwd=archives, check=True)
    subprocess.run(["dpkg-deb", "-x", next(archives.glob(f"{name}_*.deb")), unpacked], check=True)
    return unpacked


def npm_package(pinned: str, work: Path) -> Path:
    """Do the same for `@scope/name@version` from npm."""
    stem = pinned.removeprefix("@").replace("/", "-").replace("@", "-")
    archive, unpacked = work / "npm" / f"{stem}.tgz", work / "unpacked" / stem
    archive.parent.mkdir(parents=True, exist_ok=True)
    if not archive.exists():
        subprocess.run(["npm", "pack", "--silent", pinned], cwd=archive.parent, check=True)
    with tarfile.open(archive) as files:
        files.extractall(unpacked, filter="data")
    return unpacked
