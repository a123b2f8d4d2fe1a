"""Install lindemo as a user does, and check that the core and the course extra both work.

The core comes from a git URL, which gives the last commit. The extra is then added from a wheel of
the files as they are. The environment is outside the checkout, with no Node on the PATH. It needs
uv and git.

Usage: python scripts/check_install.py
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
FIRST = f"tutorials/{min(path.name for path in ROOT.glob('notebooks/tutorials/*.ipynb'))}"
MOST_PACKAGES = 45
PROBE = """
import sys
import lindemo as ld
from lindemo import homework

assert ld.__file__.startswith(sys.prefix), ld.__file__
rows = dict(synthetic=500, commute=65, anscombe=44, tips=244, gapminder=1704, diabetes=442)
assert {name: len(ld.load_dataset(name)) for name in rows} == rows
for name in ld.__all__:
    if name.endswith("_demo"):
        getattr(ld, name)()
page = ld.tune_demo().to_html("demo.html").read_text("utf-8")
assert 'data-lindemo="demo"' in page and len(page) > 1_000_000

tips = ld.load_dataset("tips")
weights = ld.fit_ols(tips, "tip ~ total_bill").weights
assert ld.evaluate_model(ld.fit_ols(tips, "tip", "total_bill"), tips, "tip", "total_bill")
homework.check_weights(weights, tips, "tip", "total_bill")
"""
PACKAGES = "import importlib.metadata as m; print(*(d.name.lower() for d in m.distributions()))"
NOTEBOOK_LIBRARIES = {
    "jupyterlab",
    "jupyter_client",
    "math-core",
    "nbclient",
    "nbconvert",
    "nbformat",
}


def require(condition: object, failure: str) -> None:
    if not condition:
        sys.exit(f"FAILED: {failure}")


def uv(*words: str | Path, env: dict[str, str] | None = None) -> None:
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *words], env=env, check=True)


def empty_environment(folder: Path) -> dict[str, str]:
    """Make an environment in a folder, and return the variables that make it the only one."""
    scripts = folder / "env/bin"
    uv("venv", "--python", sys.executable, scripts.parent)
    for tool in ("git", "basename", "sed", "uname"):  # Parts of git are shell scripts.
        (scripts / tool).symlink_to(shutil.which(tool) or tool)
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    env |= {"PATH": str(scripts), "VIRTUAL_ENV": str(scripts.parent)}
    env |= {f"JUPYTER_{name}_DIR": str(folder / name) for name in ("CONFIG", "DATA", "RUNTIME")}
    return env | {"IPYTHONDIR": str(folder / "ipython")}


def install(requirement: str, folder: Path, env: dict[str, str]) -> list[str]:
    """Install a requirement, and return the names of all that the environment then holds."""
    uv("pip", "install", "--python", folder / "env/bin/python", requirement, env=env)
    return subprocess.check_output(
        ["python", "-c", PACKAGES], cwd=folder, env=env, text=True
    ).split()


def check_core(folder: Path, env: dict[str, str]) -> None:
    packages = install(f"git+{ROOT.as_uri()}", folder, env)
    require(
        not NOTEBOOK_LIBRARIES & set(packages), f"the core brings a notebook library: {packages}"
    )
    require(len(packages) <= MOST_PACKAGES, f"the core has {len(packages)} packages")
    subprocess.run(["python", "-c", PROBE], cwd=folder, env=env, check=True)
    (folder / "a.ipynb").touch()
    for words in (["lab"], ["export", "a.ipynb"], ["export", "--site"], ["homework", "hw1_tuning"]):
        done = subprocess.run(
            ["lindemo", *words], cwd=folder, env=env, capture_output=True, text=True
        )
        advised = 'install ".[course]"' in done.stderr and '"jupyterlab>=' in done.stderr
        require(done.returncode == 1 and advised, f"{words} without the extra says: {done.stderr}")
    print(f"The core works, from a git URL, with {len(packages)} packages.", flush=True)


def check_course(folder: Path, env: dict[str, str]) -> None:
    uv("build", "--wheel", "--out-dir", folder, ROOT)
    packages = install(f"{next(folder.glob('*.whl'))}[course]", folder, env)
    check_lab(folder, env)
    tutorial = Path("lindemo-course", FIRST)
    for words in (["export", "--site", tutorial], ["homework", "hw1_tuning"]):
        subprocess.run(["lindemo", *words], cwd=folder, env=env, check=True)
    page = (folder / "site" / tutorial.name).with_suffix(".html").read_text("utf-8")
    require('data-lindemo="demo"' in page and "<math" in page, "the export lacks demos or maths")
    print(f"The course extra works, from a wheel, with {len(packages)} packages.", flush=True)


def check_lab(folder: Path, env: dict[str, str]) -> None:
    """Run `lindemo lab` where another Python has taken the kernel name "python3"."""
    decoy = folder / "elsewhere/kernels/python3/kernel.json"
    decoy.parent.mkdir(parents=True)
    decoy.write_text('{"argv": ["/another/python"], "display_name": "", "language": "python"}')
    env = {**env, "JUPYTER_PATH": str(folder / "elsewhere")}
    command = ["lindemo", "lab", "--no-browser", "--ip", "127.0.0.1", "--log-level=ERROR"]
    command += ["--LabApp.extension_manager=readonly"]  # The usual one can go online.
    with subprocess.Popen(command, cwd=folder, env=env, stdin=subprocess.DEVNULL) as server:
        try:
            deadline = time.monotonic() + 120
            # The server writes this page, after its JSON record, once it has a port.
            while not list(folder.glob("RUNTIME/jpserver-*-open.html")):
                require(server.poll() is None and time.monotonic() < deadline, "no server started")
                time.sleep(0.1)
            record = json.loads(next(folder.glob("RUNTIME/jpserver-*.json")).read_text())
            check_server(record["url"], record["token"], folder)
        finally:
            server.terminate()


def check_server(url: str, token: str, folder: Path) -> None:
    def get(path: str, token: str = token) -> tuple[str, str]:
        request = urllib.request.Request(url + path, headers={"Authorization": f"token {token}"})
        with urllib.request.urlopen(request, timeout=60) as reply:
            return reply.url, reply.read().decode()

    address, page = get("")
    require(FIRST in address, f"JupyterLab opens on {address}")
    require("anywidget" in page and "jupyterlab-manager" in page, "JupyterLab cannot show widgets")
    cells = json.loads(get(f"api/contents/{FIRST}")[1])["content"]["cells"]
    require(any("tune_demo" in cell["source"] for cell in cells), "the tutorial has no demo")
    widgets = json.loads(get("lab/api/settings/@jupyter-widgets/jupyterlab-manager:plugin")[1])
    require(widgets["schema"]["properties"]["saveState"]["default"], "demos would not be saved")
    python = json.loads(get("api/kernelspecs/python3")[1])["spec"]["argv"][0]
    require(Path(python).is_relative_to(folder), f"the kernel is {python}")
    try:
        get("api/contents", token="")
    except urllib.error.HTTPError as refusal:
        require(refusal.code == 403, f"a request with no token gave {refusal.code}")
    else:
        require(False, "the server answers without its token")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        env = empty_environment(folder)
        check_core(folder, env)
        check_course(folder, env)


if __name__ == "__main__":
    main()
