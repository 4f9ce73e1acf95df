"""Each decimal in the prose is the one that the code computes.

Most are found among their chapter's cells and outputs. That proves little for a decimal whose
neighbour is there too, such as 0.4 beside 0.5, so its whole passage is computed here.
"""

import re

import numpy as np
import pytest
from scipy.special import expit, softmax

from tools.contents import all_chapters
from tools.notebooks import read, tags

# Not 4.1 in "(4.1)" or "Exercise 4.1", and not the digits of a name or a version.
DECIMAL = re.compile(r"(?<![\w.({])(?<![Ee]xercise )(?<!formula )(?<!version )\d+\.(\d+)")
Z = np.array([-5, 2, 4])


def listed(values, form=".2f"):
    return ", ".join(format(value, form) for value in values)


def descent_row(step_size):
    path = (1 - 2 * step_size) ** np.arange(1, 4)
    shown = listed(path, ".3g" if abs(path[0]) > 1 else ".2g")
    return f"| {step_size} | {shown} |".replace("-", "−")


def passages(chapter, code):
    def found(pattern):
        return re.search(pattern, code)[1]

    match chapter:
        case "02_softmax":
            return [f"**{softmax(Z)[0]:.4f}**"]
        case "03_multinomial":
            return [f"sigmoids are {expit(-5):.2f},", f"are {expit(-5) / expit(Z).sum():.2f},"]
        case "06_cross_entropy":
            p, q = map(float, found(r"p_true = np.array\(\[(.*)\]").split(","))
            return [
                f"gets the probability {p}, and another's {q}.",
                rf"${p} \times {q} = {p * q}$",
                f"gives {p} to the true digit of one image, and {q} to",
                *(
                    f"${model}$ gives {-np.log(model).mean():.2f}"
                    for model in ([0.5, 0.5], [0.8, 0.2])
                ),
                f"[{listed(softmax(Z))}] - [0, 1, 0]",
                f"[{listed(softmax(Z) - [0, 1, 0])}]",
            ]
        case "07_gradient_descent":
            return [
                *(descent_row(float(size)) for size in found(r"step_size in \[(.*)\]").split(",")),
                "start at $\\vec{w} = " + found(r"walk\(plain_step, (\[.*?\])"),
                "still at " + found(r"80 steps: ([\d.]+)\n"),
                "a long step, " + found(r"w - (\S+) \* gradient"),
                "problem at $" + found(r"enumerate\(walk\(newton_step, (\[.*?\])"),
            ]
        case "09_mnist_features":
            accuracy = float(found(r"test accuracy: +([\d.]+)%"))
            error = float(found(r"standard error: ([\d.]+) points"))
            return [f"between {accuracy - 2 * error:.1f}% and {accuracy + 2 * error:.1f}%"]
        case "10_other_hands":
            return [
                "The model scores " + found(r"edge model: +([\d.]+%)"),
                r"$80 \times " + found(r"s, a, b = .*?, (.*?),"),
                f"e^0}} = {softmax([1, 5, 0])[1]:.2f}",
            ]
        case "lab":
            return [
                "step size of " + found(r"mine, step_size=([\d.]+)"),
                "step size of " + found(r"small = .*step_size=([\d.]+)"),
                "step size of " + found(r"mistaken_gradient, step_size=([\d.]+)"),
                "step size of " + found(r"plain = .*step_size=([\d.]+)"),
                "penalty of " + found(r"l2=([\d.]+)"),
            ]
        case "A_hidden_layer":
            return [f"The loss is {-np.log(expit(1)):.2f} at both ends"]
        case "C_reading_weights":
            high = float(found(r"colour +2\.31 .* to (\S+)"))
            return [f" to {high:.1f}.", f" or {high:.1f}."]
    return []


def prose_and_code(path):
    prose, code = [], []
    for cell in read(path).cells:
        if cell.cell_type == "code":
            code += [
                cell.source,
                *(out.get("text") or out.data["text/plain"] for out in cell.outputs),
            ]
        elif "solution" not in tags(cell):  # solutions and sample calls are checked by running them
            prose.append(re.sub("```pycon.*?```", "", cell.source, flags=re.DOTALL))
    return "\n".join(prose), "\n".join(code)


def is_computed(value, places, code):
    numbers = map(float, re.findall(r"\d+\.?\d*", code))
    return f"{value:.{places}f}" in {f"{number:.{places}f}" for number in numbers}


@pytest.mark.parametrize("path", all_chapters(), ids=lambda path: path.stem)
def test_every_decimal_in_the_prose_is_computed_and_its_neighbours_are_not(path):
    prose, code = prose_and_code(path)
    for passage in passages(path.stem, code):
        assert passage in prose
        prose = prose.replace(passage, "")
    is_ours = not re.match(r"1[1-9]|[2-9]\d", path.name)  # instructors number theirs from 11
    for match in DECIMAL.finditer(prose):
        value, places = float(match[0]), len(match[1])
        where = prose[max(0, match.start() - 40) : match.end()]
        assert is_computed(value, places, code), f"No cell computes ...{where}"
        for neighbour in (value - 10**-places, value + 10**-places) if is_ours else ():
            assert not is_computed(neighbour, places, code), f"Add to the passages: ...{where}"
