"""A Jupyter server extension that keeps a saved notebook's demos whole, and the file small.

JupyterLab's own saving goes by which widgets it takes to be alive, not by which are shown. So over
several sessions a notebook can lose a demo that it shows, or gain a copy of plotly.js from each.
"""

import json
import re
from pathlib import Path
from typing import Any

STATE = "application/vnd.jupyter.widget-state+json"
VIEW = "application/vnd.jupyter.widget-view+json"

_MODEL_ID = re.compile(r"(?<![0-9a-f])[0-9a-f]{32}(?![0-9a-f])")


def carry_over(notebook: dict[str, Any], earlier: dict[str, Any]) -> None:
    """Give a notebook the widgets that it shows and lacks, from an earlier save of it."""
    models, stored = _models(notebook), _models(earlier)
    wanted = [
        output["data"][VIEW]["model_id"]
        for cell in notebook["cells"]
        for output in cell.get("outputs", ())
        if VIEW in output.get("data", ())
    ]
    unseen = stored | models
    while wanted:
        if model := unseen.pop(model_id := wanted.pop(), None):
            models[model_id] = model
            wanted += _MODEL_ID.findall(json.dumps(model))


def share_carriers(notebook: dict[str, Any]) -> None:
    """Keep one `live.carrier` for each version of the front end that the notebook's demos use."""
    models = _models(notebook)
    carriers = {
        model_id: model["state"]
        for model_id, model in models.items()
        if {"script", "plotly"} <= model["state"].keys()
    }
    # A carrier may not have been given plotly.js yet, so the fullest is chosen.
    by_size = sorted(carriers, key=lambda model_id: len(carriers[model_id]["plotly"]))
    chosen = {carriers[model_id]["script"]: model_id for model_id in by_size}
    used = set()
    for model in models.values():
        bundle = model["state"].get("_bundle")
        if isinstance(bundle, dict) and bundle.get("carrier") in carriers:
            bundle["carrier"] = chosen[carriers[bundle["carrier"]]["script"]]
            used.add(bundle["carrier"])
    for model_id in carriers.keys() - used:
        del models[model_id]


def _models(notebook: dict[str, Any]) -> dict[str, Any]:
    return notebook.get("metadata", {}).get("widgets", {}).get(STATE, {}).get("state", {})


def _before_saving(model: dict[str, Any], path: str, contents_manager: Any, **_: Any) -> None:
    file = Path(contents_manager.root_dir, path.strip("/"))
    if model["type"] == "notebook" and "widgets" in model["content"]["metadata"]:
        if file.is_file():
            carry_over(model["content"], json.loads(file.read_bytes()))
        share_carriers(model["content"])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    # An error in a hook that is registered in this way is logged, and the save goes on.
    server.contents_manager.register_pre_save_hook(_before_saving)
