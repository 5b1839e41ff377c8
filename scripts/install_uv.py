"""Install uv into a directory, with only the standard library.

This runs on the host's own Python, 3.9 or later. uv then downloads the one that the site needs.
"""

import hashlib
import importlib.util
import json
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path


def fetch_pip(folder: Path) -> str:
    """Download pip, which runs straight from its wheel. Debian's Python comes without it."""
    request = urllib.request.Request(
        "https://pypi.org/simple/pip/", headers={"Accept": "application/vnd.pypi.simple.v1+json"}
    )
    with urllib.request.urlopen(request, timeout=60) as response:
        files = json.load(response)["files"]
    wheel = next(file for file in files if file["filename"] == "pip-25.2-py3-none-any.whl")
    with urllib.request.urlopen(wheel["url"], timeout=60) as response:
        content = response.read()
    if hashlib.sha256(content).hexdigest() != wheel["hashes"]["sha256"]:
        sys.exit("The download of pip was damaged. Try again.")
    path = folder / wheel["filename"]
    path.write_bytes(content)
    return str(path / "pip")


def install(target: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        pip = ["-m", "pip"] if importlib.util.find_spec("pip") else [fetch_pip(Path(scratch))]
        flags = ["--quiet", "--disable-pip-version-check", "--upgrade", "--target", target]
        subprocess.run([sys.executable, *pip, "install", *flags, "uv"], check=True)


if __name__ == "__main__":
    try:
        install(sys.argv[1])
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Could not install uv ({error}). See https://docs.astral.sh/uv/ for other ways.")
