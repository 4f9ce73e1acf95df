"""Whole fits, side by side, to the same optimum."""

import warnings
from collections.abc import Iterator
from functools import partial

import numpy as np

from lecture_code import SoftmaxRegression, plots

from ..paths import ROOT
from .peers import GAP, Watch, peers, race, reference_optimum
from .problems import Problem, problems
from .timing import best_time, duration

_PLOTTED = "MNIST, l2 = 1/60000"
_LONGEST_RUN = 15
# Okabe and Ito's, with black for ours.
_COLOURS = ["black", "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#999999"]


def table(prefix: str = "") -> Iterator[list[str]]:
    yield ["problem", "ours", "our gap", "`gap_`", "fastest peer", "its time", "ratio"]
    for problem in problems():
        if not problem.name.startswith(prefix):
            continue
        optimum, model = reference_optimum(problem), SoftmaxRegression(problem.l2)
        ours = best_time(partial(model.fit, problem.X, problem.y))
        gap = problem.objective(model.weights_) / optimum - 1
        runs: dict[str, Watch] = {}
        fastest, winner = max(_LONGEST_RUN, 2.5 * ours), ""
        for name, peer in peers(problem):
            deadline = _LONGEST_RUN if problem.name == _PLOTTED else fastest
            runs[name] = race(peer, problem, optimum, deadline)
            if runs[name].reached and runs[name].seconds < fastest:
                fastest, winner = runs[name].seconds, name
        over = "" if winner else "over "
        gaps = [f"{gap:.0e}" if gap > 0 else "under the reference", f"{model.gap_:.0e}"]
        row = [problem.name, duration(ours), *gaps, winner or "none reached it"]
        yield [*row, over + duration(fastest), f"{over}{fastest / ours:.1f}"]
        if problem.name == _PLOTTED:
            _plot(problem, optimum, model.n_iter_, runs)


def _plot(problem: Problem, optimum: float, iterations: int, runs: dict[str, Watch]) -> None:
    trace = []
    for limit in range(1, iterations + 1, 3):
        model = SoftmaxRegression(problem.l2, max_iter=limit)
        with warnings.catch_warnings(action="ignore"):
            seconds = best_time(partial(model.fit, problem.X, problem.y))
        trace.append((seconds, problem.objective(model.weights_) / optimum - 1))
    ax = plots.lines([], [], "seconds", "relative gap", xscale="log", yscale="log")
    curves = {"SoftmaxRegression": trace} | {name: run.trace for name, run in runs.items()}
    for (name, points), colour in zip(curves.items(), _COLOURS[: len(curves)], strict=True):
        times, gaps = np.transpose(points)
        ax.plot(times, np.minimum.accumulate(gaps), "-", color=colour, label=name, linewidth=2)
    ax.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False, fontsize=9)
    ax.axhline(GAP, color="grey", linestyle=":", linewidth=1)
    ax.set_ylim(GAP / 10, 10)
    plots.save(ax, ROOT / "docs" / "gap_against_time.png")
