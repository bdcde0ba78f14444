"""Put the uv that uv.lock pins in FOLDER/bin, with nothing but Python."""

import hashlib
import platform
import subprocess
import sys
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from typing import Any
from urllib.request import urlopen
from zipfile import ZipFile


def locked_uv() -> Any:
    try:
        import tomllib
    except ImportError:
        sys.exit("Shirma needs Python 3.11 or newer. Name it like this: make run PYTHON=python3.12")
    lock = tomllib.loads((Path(__file__).parent.parent / "uv.lock").read_text(encoding="utf-8"))
    return next(package for package in lock["package"] if package["name"] == "uv")


def with_pip(uv: Any, folder: Path) -> None:
    """The first choice, since pip knows this machine's mirror and proxy."""
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "--upgrade", "--target", folder, f"uv=={uv['version']}"], check=True)


def from_wheel(uv: Any, folder: Path) -> None:
    """Debian and Ubuntu ship Python without pip."""
    system = "macosx" if sys.platform == "darwin" else "manylinux"
    ending = f"_{platform.machine()}.whl"
    fitting = [w for w in uv["wheels"] if system in w["url"] and w["url"].endswith(ending)]
    if not fitting:
        sys.exit("No uv was found for this machine. Install it: https://docs.astral.sh/uv/")
    with urlopen(fitting[0]["url"], timeout=60) as download:
        wheel = download.read()
    if f"sha256:{hashlib.sha256(wheel).hexdigest()}" != fitting[0]["hash"]:
        sys.exit("The download of uv is damaged. Try again.")
    program = folder / "bin" / "uv"
    program.parent.mkdir(parents=True, exist_ok=True)
    program.write_bytes(ZipFile(BytesIO(wheel)).read(f"uv-{uv['version']}.data/scripts/uv"))
    program.chmod(0o755)


if __name__ == "__main__":
    uv, folder = locked_uv(), Path(sys.argv[1])
    print(f"Fetching uv {uv['version']} into {folder}")
    (with_pip if find_spec("pip") else from_wheel)(uv, folder)
