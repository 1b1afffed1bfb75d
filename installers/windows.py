"""Builds the Windows installer, on Debian: a Python, the wheels and their licences, packed by NSIS.

Run with: make windows
"""

import asyncio
import io
import shutil
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from importlib import metadata, resources
from pathlib import Path

import rattler
from PIL import Image

ROOT = Path(__file__).resolve().parents[1]
PYTHON = "3.12"
MAX_BYTES = 100_000_000
# Parts of Python that are for programmers, for Linux or for Tk, and parts of wheels never loaded.
UNUSED = """
    bin conda-meta etc include lib libs Library Scripts share Tools CACHEDIR.TAG **/*.pdb
    Lib/ensurepip Lib/idlelib Lib/lib2to3 Lib/pydoc_data Lib/test Lib/tkinter Lib/turtledemo
    DLLs/_tkinter.pyd DLLs/_test*.pyd tcl*.dll tk*.dll **/__pycache__
    Lib/site-packages/bin Lib/site-packages/*/direct_url.json
    Lib/site-packages/cv2/opencv_videoio_ffmpeg*.dll Lib/site-packages/cv2/data/*.xml
    Lib/site-packages/numpy/**/tests Lib/site-packages/comtypes/test
""".split()  # noqa: SIM905


async def fetch_python(target: Path, cache: Path) -> list[rattler.RepoDataRecord]:
    """Unpack conda-forge's Python for Windows, and return the packages that it is made of."""
    windows = rattler.GenericVirtualPackage(
        rattler.PackageName("__win"), rattler.Version("10"), rattler.BuildString("0")
    )
    records = await rattler.solve(
        ["conda-forge"],
        [f"python={PYTHON}"],
        platforms=["win-64", "noarch"],
        virtual_packages=[windows],
    )
    await rattler.install(
        records, target, cache, platform=rattler.Subdir("win-64"), show_progress=False
    )
    for library in target.glob("Library/bin/*.dll"):  # where no PATH is needed to find them
        library.replace(target / library.name)
    return records


def add_wheels(packages: Path, *requirements: str) -> None:
    """Install for Windows. pip cannot: it would read the markers as they hold on this machine."""
    target = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON]
    options = ["--quiet", "--python", sys.executable, "--only-binary", ":all:", "--link-mode=copy"]
    command = [sys.executable, "-m", "uv", "pip", "install", *target, *options]
    subprocess.run([*command, "--target", packages, *requirements], check=True)


def add_product(packages: Path, scratch: Path) -> None:
    build = [sys.executable, "-m", "uv", "build", "--quiet", "--wheel", "--python", sys.executable]
    subprocess.run([*build, "--out-dir", scratch, ROOT], check=True)
    (wheel,) = scratch.glob("*.whl")
    add_wheels(packages, str(wheel))


def trim(python: Path) -> None:
    for pattern in UNUSED:
        for path in list(python.glob(pattern)):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)


def write_command(path: Path) -> None:
    """Write familles.exe as pip would, but naming its Python by a path relative to itself."""
    script = io.BytesIO()
    with zipfile.ZipFile(script, "w") as archive:
        archive.writestr("__main__.py", "from collection.cli.main import main\nmain()\n")
    launcher = resources.files("distlib").joinpath("t64.exe").read_bytes()
    path.write_bytes(launcher + b"#!<launcher_dir>\\python\\python.exe -I\r\n" + script.getvalue())


def gather_licences(app: Path, records: list[rattler.RepoDataRecord], cache: Path) -> None:
    """Copy the licence of each part into one folder, and list the parts under a notice."""
    parts: list[tuple[str, str, list[Path]]] = []
    for record in records:
        name = record.name.normalized
        files = (cache / f"{name}-{record.version}-{record.build}/info/licenses").rglob("*")
        parts.append((f"{name} {record.version}", record.license or "", list(files)))
    for info in sorted(app.glob("python/Lib/site-packages/*.dist-info")):
        facts = metadata.Distribution.at(info).metadata
        terms = (facts.get("License-Expression") or facts.get("License") or "").partition("\n")[0]
        words = ("licen", "copying", "notice")
        files = [
            p for p in info.rglob("*") if any(w in str(p.relative_to(info)).lower() for w in words)
        ]
        parts.append((f"{facts['Name']} {facts['Version']}", terms, files))
    launcher = metadata.distribution("distlib")
    files = [Path(p.locate()) for p in launcher.files or [] if p.name.startswith("LICENSE")]
    parts.append((f"distlib {launcher.version}", "PSF-2.0", files))
    parts.append(("NSIS", "Zlib", [Path("/usr/share/doc/nsis/copyright")]))
    parts.append(("Fredoka", "OFL-1.1", [ROOT / "collection/web/static/fonts/OFL.txt"]))
    texts = [Path("/usr/share/common-licenses", name) for name in ("GPL-2", "GPL-3", "LGPL-3")]
    parts.append(("GNU licences", "for the libraries in pillow_heif", texts))

    folder = app / "licences"
    folder.mkdir()
    for name, _terms, files in parts:
        texts = [b"==== %s\n\n%s" % (p.name.encode(), p.read_bytes()) for p in files if p.is_file()]
        if texts:
            (folder / f"{name}.txt").write_bytes(b"\n\n".join(texts))
    notice = (ROOT / "installers/licences.txt").read_text(encoding="utf-8")
    listed = "".join(f"{name:36}{terms[:60]}\n" for name, terms, _files in parts)
    (folder / "README.txt").write_text(f"{notice}\n{listed}", encoding="utf-8-sig", newline="\r\n")


def draw_side_picture(path: Path) -> Path:
    """Draw the icon on the strip at the left of the first and last pages."""
    strip = Image.new("RGB", (328, 628), "#231c5c")
    with Image.open(ROOT / "collection/desktop/icon.ico") as icon:
        strip.paste(icon, (36, 150), icon)
    strip.save(path)
    return path


def pack(app: Path, version: str) -> Path:
    installer = ROOT / f"dist/familles-{version}-windows.exe"
    installer.parent.mkdir(exist_ok=True)
    draft = app.with_name("installer.exe")
    size = sum(path.stat().st_size for path in app.rglob("*")) // 1024
    values = {
        "APP": app,
        "VERSION": version,
        "KILOBYTES": size,
        "LIBRARY": f"python{PYTHON.replace('.', '')}.dll",
        "PICTURE": draw_side_picture(app.with_name("side.bmp")),
        "OUTPUT": draft,
    }
    defines = [f"-D{name}={value}" for name, value in values.items()]
    script = ROOT / "installers/windows.nsi"
    subprocess.run(
        ["makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defines, script], check=True
    )
    if draft.stat().st_size >= MAX_BYTES:
        sys.exit(f"The installer weighs {draft.stat().st_size:,} bytes, of {MAX_BYTES:,} allowed.")
    shutil.move(draft, installer)
    return installer


def main() -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    cache = ROOT / "build/conda"
    with tempfile.TemporaryDirectory() as scratch:
        app = Path(scratch, "app")
        records = asyncio.run(fetch_python(app / "python", cache))
        add_product(app / "python/Lib/site-packages", Path(scratch))
        trim(app / "python")
        write_command(app / "familles.exe")
        gather_licences(app, records, cache)
        installer = pack(app, project["version"])
    print(f"{installer.relative_to(ROOT)}: {installer.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
