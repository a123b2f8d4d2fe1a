"""What students are likely to hand in, as edits of the masters' solved cells."""

from dataclasses import dataclass, field

from lindemo.course.assignments.cells import PUBLIC, SOLUTION
from lindemo.course.assignments.derive import shipped_masters
from lindemo.course.assignments.master import read_master

PATHS = {path.stem[:3]: path for path in shipped_masters()}
MASTERS = {name: read_master(path) for name, path in PATHS.items()}


@dataclass(frozen=True)
class Submission:
    """Some replacements in a master's solutions, and the mistake named in each failed question."""

    assignment: str
    edits: dict[str, str]
    fails: dict[str, str | None] = field(default_factory=dict)

    def answers(self):
        """Give the text of each cell that a student fills in."""
        cells = MASTERS[self.assignment].cells
        texts = [cell.text(PUBLIC, SOLUTION) for cell in cells if cell.has(SOLUTION)]
        for old, new in self.edits.items():
            assert any(old in text for text in texts), old
            texts = [text.replace(old, new) for text in texts]
        return texts


def of(assignment, *rows):
    return [Submission(assignment, *row) for row in rows]


LINE, PLANE = "w = [287, 8.79]", "w = [555, 8.73, -31.7]"
MSE = 'np.mean((table["rent"] - predictions) ** 2)'
DESIGN = 'np.column_stack([np.ones(len(flats)), flats["size"], flats["distance"]])'
SOLVE = "np.linalg.solve(X.T @ X, X.T @ y)"
FIT = 'fit(train[columns], train["rent"])'
WEIGHTS = "[model.intercept_, *model.coef_]"
TEST_MSE = 'test_mse = np.mean((test["rent"] - model.predict(test[columns])) ** 2)'
GRADIENT = "-2 * X.T @ (y - X @ w) / len(y)"
STEP = "w = w - rate * mse_gradient(w, X, y)"
SCALE = "(new - train.mean(axis=0)) / train.std(axis=0)"
T = "stats.t(df=n - p).ppf(0.975)"

# For each assignment, the first is right in an unusual way and the second has several mistakes.
# Those two also go through the real graders.
# fmt: off
SUBMISSIONS = [
    *of("hw1",
        ({LINE: f"flats['guess'] = 10 * flats['size']\nw = {LINE}",
          PLANE: "w = θ = [555, 8.73, -31.7]",
          f"return {MSE}": f'table["predicted"] = predictions\n    return {MSE}'},),
        ({LINE: "flats['rent'] = 2 * flats['size']\nw = [0, 2]",
          "w0, w1, w2 = weights": "(w0, w1, w2), table = [500, 10, -30], flats"},
         {"line": None, "mse": None}),
        ({"np.mean(": "np.sum("}, {"mse": "sse"}),
        ({MSE: f"{MSE} ** 0.5"}, {"mse": "rmse"}),
        ({MSE: f"round({MSE}, 2)"},),
        ({MSE: 'sum((table["rent"] - predictions) ** 2) / 80'}, {"mse": None}),
        ({"w0, w1, w2 = weights": "w0, w1, w2 = plane_weights"}, {"mse": None}),
        ({"w0, w1, w2 = weights": "w0, w1, w2 = 500, 10, -30"}, {"mse": None}),
        ({f"return {MSE}": f"{MSE}"}, {"mse": "not answered"}),
        ({LINE: "w = [8.79, 287]"}, {"line": "ones last"}),
        ({PLANE: "w = [555, -31.7, 8.73]"}, {"plane": "wrong order"}),
        ({PLANE: LINE}, {"plane": None}),
    ),
    *of("hw2",
        ({DESIGN: 'flats.assign(ones=1)[["ones", "size", "distance"]]',
          f"return {SOLVE}": "Q, R = np.linalg.qr(X)\n    return np.linalg.solve(R, Q.T @ y)",
          "h = X @ w": 'h = flats["h"] = X @ w'},),
        ({SOLVE: "np.linalg.inv(X.T @ X) @ X.T @ y", "h = X @ w": "h = y - X @ w"},
         {"solver": "singular", "projection": "residuals"}),
        ({f"return {SOLVE}": "U, s, Vt = np.linalg.svd(X, False)\n    return Vt.T @ (y @ U / s)"},),
        ({SOLVE: 'np.linalg.solve((X.T @ X).astype("f4"), (X.T @ y).astype("f4"))'},),
        ({"h = X @ w": "h = (X @ w).round(2)[:, None]"},),
        ({"np.ones(len(flats)), ": ""}, {"design": "no ones", "projection": "no ones"}),
        ({f"return {SOLVE}": f"X = np.c_[np.ones(len(X)), X]\n    return {SOLVE}",
          "least_squares(X, y)\nh": "least_squares(X[:, 1:], y)\nh"}, {"solver": "extra ones"}),
        ({"y = flats": "flats = flats[flats.rent < flats.rent.max()]\ny = flats"},
         {"design": None, "projection": None}),
        ({"y = flats": "flats['size'] -= 50\ny = flats"}, {"design": None, "projection": None}),
    ),
    *of("hw3",
        ({TEST_MSE: 'test["predicted"] = model.predict(test[columns])\n'
                    'test_mse = ((test["rent"] - test["predicted"]) ** 2).mean()',
          '= ["size", "distance"]': '= ["distance", "size"]',
          WEIGHTS: 'dict(zip(columns, model.coef_)) | {"const": model.intercept_}'},),
        ({TEST_MSE: TEST_MSE.replace("test[", "train["),
          "np.cos(x0), np.sin(x1)": "np.sin(x0), np.cos(x1)"},
         {"test_error": "other rows", "features": None}),
        ({WEIGHTS: "[model.intercept_, model.coef_]"},),
        ({WEIGHTS: "model.coef_"}, {"fit": "slopes only"}),
        ({FIT: FIT.replace("train", "flats")},
         {"fit": "other rows", "test_error": "fitted to test rows"}),
        ({TEST_MSE: f"model.{FIT.replace('train', 'test')}\n{TEST_MSE}"},
         {"test_error": "fitted again"}),
        ({TEST_MSE: f"test = train\n{TEST_MSE}"}, {"test_error": "other rows"}),
        ({TEST_MSE: 'weights = [0, 0, 0]\ntest_mse = np.mean(test["rent"] ** 2)'},
         {"test_error": None}),
        ({", x0 * x1]": "]"}, {"features": None}),
        ({"x0, x1 = ": 'waves["Y"] = waves["X0"]\nx0, x1 = '}, {"features": None}),
    ),
    *of("hw4",
        ({GRADIENT: "[np.mean(2 * (X @ w - y) * column) for column in X.T]",
          STEP: "w = w - rate * np.array(mse_gradient(w, X, y))",
          "np.linalg.lstsq(X[~held], y[~held])[0]": "ridge(X[~held], y[~held], 0)"},),
        ({STEP: "w -= rate * mse_gradient(w, X, y)", "len(y) * penalty": "penalty",
          SCALE: SCALE.replace("train", "new")},
         {"descent": "changes inputs", "ridge": "λ for nλ", "scaling": "scaled by test rows"}),
        ({GRADIENT: GRADIENT[1:]}, {"gradient": "sign", "descent": "uphill"}),
        ({GRADIENT: GRADIENT.replace("2 * ", "")},
         {"gradient": "factor 2", "descent": "argument times 2"}),
        ({GRADIENT: GRADIENT.replace(" / len(y)", "")},
         {"gradient": "factor n", "descent": "argument times n"}),
        ({"w = start": "w = start.copy()",
          STEP: "for j in range(len(w)):\n            w[j] -= rate * mse_gradient(w, X, y)[j]"},
         {"descent": "one after another"}),
        ({"range(steps)": "range(1, steps)"}, {"descent": "off by one"}),
        ({"w = start": "w = np.zeros(X.shape[1])"}, {"descent": "ignores an argument"}),
        ({"std(axis=0)": "std(axis=0, ddof=1)"}, {"scaling": "ddof"}),
        ({"[0] + [1]": "[1] + [1]"}, {"ridge": "penalised intercept"}),
        ({"y[held] - X[held]": "y[~held] - X[~held]"},
         {"validation": "training rows", "own_flats": "training rows"}),
        ({"np.mean(scores)": "np.sum(scores)"},
         {"validation": "factor n", "own_flats": "factor n"}),
    ),
    *of("hw5",
        ({"np.column_stack([w - reach, w + reach])":
          'ld.fit_ols(bills, "tip", "total_bill").summary()[["lower", "upper"]].round(4)',
          "cooks = e": 'cooks = bills["cook"] = e',
          'size").weights["size"]': 'size").weights["size"].round(3)'},),
        ({"0.975]) * spread": "0.975])[None] * spread",  # one row, as statsmodels gives it
          "(1 - own_pull) ** 2": "(1 - own_pull) ** 2\n"
          'cooks = bills.assign(d=cooks)["d"].sort_values()'},),
        ({T: "1.96", "(1 + row": "(row", '"tip ~ size + total_bill"': '"tip ~ size"'},
         {"intervals": "z for t", "next_tip": "confidence interval",
          "confounding": "slope_adjusted should come from a model with total_bill too."}),
        ({"(X.shape[0] - X.shape[1])": "len(y)"},
         {"std_errors": "n for n - p", "intervals": "n for n - p"}),
        ({T: T.replace("0.975", "0.95")}, {"intervals": "one tail"}),
        ({"np.column_stack([w - reach, w + reach])": "[w - reach, w + reach]"},
         {"intervals": "transposed"}),
        ({"return np.diag(X @": "return (X @", "= leverage(X)": "= leverage(X).diagonal()"},
         {"leverage": "whole matrix"}),
        ({"(p * (e @ e / (n - p)))": "(p * (e @ e / n))"}, {"influence": "n for n - p"}),
    ),
]
# fmt: on


def for_graders(assignment):
    """Give a right and a mistaken submission."""
    return [submission for submission in SUBMISSIONS if submission.assignment == assignment][:2]
