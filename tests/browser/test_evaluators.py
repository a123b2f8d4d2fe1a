"""The page computes and formats numbers as Python does."""

import base64
import json

import numpy as np
import pytest

from lindemo import live
from lindemo.live.bundle import FRONT_END
from lindemo.live.evaluation import Evaluation
from lindemo.live.formula import Formula, ancestry, as_formula
from lindemo.live.loops import iterate
from lindemo.live.packing import pack
from lindemo.live.recorders.arithmetic import ARITHMETIC, LOGIC
from lindemo.live.tree import Serializer
from tests.live.test_formula import CODE, NAMES

SPECIAL = [0.0, 1.0, -1.0, 2.0, 0.5, -2.5, np.nan, np.inf, -np.inf]
SHAPES = [(), (1,), (3,), (4,), (3, 1), (1, 4), (3, 4), (4, 3), (2, 3, 4)]


@pytest.fixture
def modules(page):
    """A page that can import the front end's files, which it gets from disk."""

    def serve(route):
        name = route.request.url.rpartition("/")[2]
        route.fulfill(path=FRONT_END / name) if name else route.fulfill(
            body="", content_type="text/html"
        )

    page.route("**/*", serve)
    page.goto("http://127.0.0.1/")
    return page


def random_array(rng, shape):
    return np.where(rng.random(shape) < 0.3, rng.choice(SPECIAL, shape), rng.normal(0, 2, shape))


def random_step(rng, a, b, c):
    function = getattr(np, rng.choice(ARITHMETIC + LOGIC))
    axis = int(rng.integers(-a.ndim, a.ndim)) if a.ndim else None
    along = rng.choice(
        [np.sum, np.prod, np.max, np.min, np.argmax, np.argmin, np.cumsum, np.sort, np.argsort]
    )
    steps = [
        *[lambda: function(*[a, b][: function.nin])] * 6,
        *[lambda: along(a, axis=axis)] * 2,
        lambda: np.where(a, b, c),
        lambda: a @ b,
        lambda: np.searchsorted(np.sort(a.ravel()), b, rng.choice(["left", "right"])),
        lambda: a[..., None, :] @ b[..., None],
        lambda: iterate(lambda w, i: np.where(w > i, w.mean(), w * c.sum() + 1), a, 3),
        lambda: a.T[::-1],
        lambda: a[..., 1:].reshape(-1),
        lambda: np.take(a, b, axis),
        lambda: np.concatenate([a, a * 2, a], axis or 0),
    ]
    return steps[rng.integers(len(steps))]()


def random_graph(rng):
    inputs = [live.Points(f"p{i}", np.zeros(24)) for i in range(2)]
    pool = [as_formula(random_array(rng, SHAPES[i])) for i in rng.integers(len(SHAPES), size=3)]
    pool += [each[: int(np.prod(shape))].reshape(shape) for each in inputs for shape in SHAPES[::2]]
    while len(pool) < 40:
        try:
            node = random_step(rng, *(pool[i] for i in rng.integers(len(pool), size=3)))
        except (ValueError, IndexError, live.NotRecordable):  # These shapes do not go together.
            continue
        if 0 < node.size < 300:
            pool.append(node)
    return [each.state for each in inputs], ancestry(pool)


def test_both_evaluators_agree_on_random_graphs(modules):
    rng, checked = np.random.default_rng(6), set()
    for _ in range(150):
        inputs, nodes = random_graph(rng)
        serializer = Serializer()
        ids = {id(node): serializer.number(node) for node in nodes}
        # The second round shows that changing one input redoes everything that it reaches.
        rounds = [
            [(ids[id(each)], pack(random_array(rng, 24))) for each in inputs[:k]] for k in (2, 1)
        ]
        packed = modules.evaluate(
            """async ([nodes, rounds]) => {
              const { Graph, floats } = await import("./graph.js");
              const graph = new Graph(JSON.parse(nodes));
              return rounds.map((round) => {
                for (const [id, data] of round) graph.set(id, floats(data));
                const last = graph.nodes.length - 1;
                return graph.nodes.map((_, i) => graph.get(last - i)).reverse()
                  .map((array) => new Uint8Array(array.slice().buffer))
                  .map((bytes) => btoa(String.fromCharCode(...bytes)));
              })[1];
            }""",
            [json.dumps(serializer.nodes), rounds],
        )
        page = {
            id(n): np.frombuffer(base64.b64decode(packed[ids[id(n)]])).reshape(n.shape)
            for n in nodes
        }
        # numpy gets the page's arguments, so that a last-digit difference cannot flip a `floor`.
        for node in (node for node in nodes if node.op != "input"):
            args = [as_formula(page[id(arg)]) for arg in node.args]
            expected = Evaluation()(Formula(node.op, args, node.shape, **node.settings))
            name = node.settings.get("name", node.op)
            np.testing.assert_allclose(page[id(node)], expected, 1e-11, 1e-13, err_msg=name)
            checked.add(name)
    assert checked >= {
        *ARITHMETIC,
        *LOGIC,
        "where",
        "view",
        "take",
        "matmul",
        "concatenate",
        "sort",
        "argsort",
        "search",
        "iterate",
    }


def in_page(modules, formulas):
    """Work out formulas that depend on no control."""
    serializer = Serializer()
    ids = [serializer.number(formula) for formula in formulas]
    found = modules.evaluate(
        """async ([nodes, ids]) => {
          const graph = new (await import("./graph.js")).Graph(JSON.parse(nodes));
          return ids.map((id) => [...graph.get(id)]);
        }""",
        [json.dumps(serializer.nodes), ids],
    )
    return [np.reshape(flat, formula.shape) for flat, formula in zip(found, formulas, strict=True)]


@pytest.mark.filterwarnings("ignore:All-NaN", "ignore:Mean of empty", "ignore:Degrees of freedom")
def test_the_page_runs_every_recorded_function_as_numpy_does(modules):
    formulas = [eval(code, {**NAMES, "a": as_formula(0.3)}) for code in CODE]
    for code, found in zip(CODE, in_page(modules, formulas), strict=True):
        with np.errstate(all="ignore"):
            expected = np.asarray(eval(code, {**NAMES, "a": np.float64(0.3)}), dtype=float)
        np.testing.assert_allclose(found, expected, 1e-10, 1e-13, err_msg=code)


def test_the_page_fits_and_unpacks_as_python_does(modules):
    rng = np.random.default_rng(8)
    stack, y = as_formula(rng.normal(size=(5, 3, 3))), rng.normal(size=40)
    time = 1.7e9 + rng.uniform(0, 3e7, 40)
    design = as_formula(np.column_stack([np.ones(40), time, rng.integers(1990, 2020, 40)]))
    collinear = np.column_stack([design, time - 1.7e9])
    sound = [
        np.linalg.inv(stack),
        np.linalg.solve(stack[0], stack + 1),
        np.linalg.solve(stack, y[:3]),
        np.linalg.solve(design.T @ design, design.T @ y),
        np.linalg.lstsq(design, y)[0],
        np.polyfit(design[:, 2], y, 2, w=abs(y)),
        iterate(lambda w, i: iterate(lambda v: v * 0.5 + i, w, 2)[-1], stack, 4),
        *map(as_formula, [[0, 255], [-3, 7], [16.99, -0.01], [1e9, 1], [0.5**30, np.nan], [np.pi]]),
    ]
    singular = [
        np.linalg.lstsq(collinear, y)[0],
        np.linalg.inv(collinear.T @ collinear),
        np.linalg.inv(stack * 0),
        np.linalg.inv(stack * np.nan),
    ]
    for formula, found in zip(sound, in_page(modules, sound), strict=True):
        np.testing.assert_allclose(found, Evaluation()(formula), 1e-7)
    assert all(np.isnan(found).all() for found in in_page(modules, singular))
    assert all(np.isnan(Evaluation()(formula)).all() for formula in singular)


def test_numbers_are_written_the_same_way(modules):
    rng = np.random.default_rng(7)
    values = [*(rng.normal(size=200) * 10.0 ** rng.integers(-9, 18, 200)).tolist()]
    values += [0.0, -0.0, -1e-9, 9.99996, 0.1 + 0.2, 141.86, 1e7, np.inf, -np.inf, np.nan]
    values += [k / 16 for k in range(-40, 40)] + [2.675, 1250.0, 1.25e6, 1.7e9 + 0.5]  # Halves.
    for form in (".0f", ".2f", "+.3f", ".4g", "+.2g", ".1g", ".3x", ".0x", "x", "+r", ".1%"):
        written = modules.evaluate(
            """async ([values, format]) => {
              const { formatNumber } = await import("./text.js");
              return values.map((value) => formatNumber(value, format));
            }""",
            [values, form],
        )
        expected = [live.Number(0, form).show(value) for value in values]
        assert written == expected
