"""A Jupyter server extension that keeps a saved notebook's demos from one session to the next.

JupyterLab saves only the widgets of the running kernel. So a notebook that is reopened, and saved
before every cell has run again, would lose the demos that it still shows.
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
    shown = {
        output["data"][VIEW]["model_id"]
        for cell in notebook["cells"]
        for output in cell.get("outputs", ())
        if VIEW in output.get("data", ())
    }

    def carried(model_id: str) -> str:
        """Copy a model and those that it refers to, and return the id under which it is saved."""
        if model_id in models or model_id not in stored:
            return model_id
        model = stored.pop(model_id)
        # Each kernel sends its own copy of plotly.js, and one will do for the whole notebook.
        twins = [other for other in models if models[other] == model]
        if twins and model["state"].get("_view_name") is None and model_id not in shown:
            return aliases.setdefault(model_id, twins[0])
        text = _MODEL_ID.sub(lambda id_: aliases.get(id_[0]) or carried(id_[0]), json.dumps(model))
        models[model_id] = json.loads(text)
        return model_id

    aliases: dict[str, str] = {}
    for model_id in sorted(shown):
        carried(model_id)


def _models(notebook: dict[str, Any]) -> dict[str, Any]:
    return notebook.get("metadata", {}).get("widgets", {}).get(STATE, {}).get("state", {})


def _before_saving(model: dict[str, Any], path: str, contents_manager: Any, **_: Any) -> None:
    file = Path(contents_manager.root_dir, path.strip("/"))
    saves_widgets = model["type"] == "notebook" and "widgets" in model["content"]["metadata"]
    if saves_widgets and file.is_file():
        carry_over(model["content"], json.loads(file.read_bytes()))


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    # An error in a hook that is registered in this way is logged, and the save goes on.
    server.contents_manager.register_pre_save_hook(_before_saving)
