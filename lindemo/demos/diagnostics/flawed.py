"""A fit's diagnostics, as formulas of how much of each flaw is added to its y."""

import numpy as np

from lindemo import kit, live
from lindemo.maths import flaws, inference
from lindemo.maths.ratio import ratio

DRAWN = 1000
LABELS = {"curve": "Add a curve", "fan": "Add a fan", "tails": "Add heavy tails"}


class Flawed:
    """The controls, the chosen slope's standard errors, and (m,) measures of the rows drawn."""

    def __init__(self, table: kit.Data) -> None:
        self.table, best = table, table.best
        known = inference.known_slopes(best, table.names)
        if not np.ptp(table.y):
            raise ValueError(
                f"{table.y_name!r} is the same in all rows, so there is no fit to check."
            )
        if table.n <= best.rank:
            raise ValueError(
                f"A fit with {best.rank} weights goes through all {table.n} rows, and leaves no "
                "residuals to check. Use more rows, or fewer columns in x."
            )
        self.size = table.closeness.spread / 8 if inference.is_exact(best) else best.mse**0.5
        columns = flaws.columns(best, table.X, self.size)
        noise, classical, robust = flaws.variance_forms(best, table.X, columns, known)
        # The fit follows what it can of the added curve, which may leave a wave, or nothing.
        bend = (best.predict(table.X) - table.y.mean()) ** 2
        self.can_curve = bool(columns[:, 1].any())
        self.leaves_u = np.cov(bend, columns[:, 1])[0, 1] > 0.5 * bend.std() * columns[:, 1].std()

        #: With few rows for each weight, HC3 is over 15% larger even when the noise is equal.
        self.crowded = table.n < 4 * best.rank

        names = [table.names[j] for j in known]
        self.weight = live.Choice("weight", names, label="Slope of", visible=len(names) > 1)
        self.sliders = [
            live.Slider(name, 0, 1, 0.01, value=0, label=label) for name, label in LABELS.items()
        ]
        amounts, j = live.array([1, *self.sliders]), self.weight.index
        self.slope = live.array(best.slopes[known])[j]
        self.classical = flaws.form_size(live.array(classical)[j], amounts)
        self.robust = flaws.form_size(live.array(robust)[j], amounts)

        leverage = inference.leverage(best, table.X)
        free = np.where(1 - leverage < inference.PINNED, 0, 1 - leverage)
        extremes = (*columns.T, leverage, ratio(columns[:, 0] * np.sqrt(leverage), free))
        drawn = kit.drawn_rows(table.n, DRAWN, *extremes)
        self.stands_for = live.array(kit.stands_for(table.n, drawn, *extremes))
        self.rows, self.selected = table.problem.rows[drawn], live.Selection("selected", len(drawn))

        self.fitted, self.leverage, free = (
            best.predict(table.X[drawn]),
            leverage[drawn],
            free[drawn],
        )
        self.residuals = columns[drawn] @ amounts
        self.standardised = ratio(self.residuals, flaws.form_size(noise, amounts) * np.sqrt(free))
        self.cooks = self.standardised**2 * ratio(self.leverage, free * best.rank)
        self.normal = flaws.normal_quantiles(flaws.shares_below(self.standardised, self.stands_for))
        #: Cook's distance is 0 / 0 for a row that the fit must go through, whose sway is total.
        self.sway = np.where(free == 0, 1 + np.max(self.cooks), self.cooks)
