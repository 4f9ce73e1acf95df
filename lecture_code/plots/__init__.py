"""The book's figures, one function each.

A function that draws one panel takes ``ax=`` and returns the axes. One that draws several
returns the figure. Where one takes a dict of named series, it also takes a single series.
None of them changes Matplotlib's settings.
"""

from ._charts import bar_panels, bars, feature_weights, histograms, lines, loss_curves
from ._diagram import model_diagram
from ._geometry import decision_regions, descent_paths, sigmoid_over_data
from ._images import digits, found_digits, histogram_weights, predictions, weight_images
from ._results import confusion_matrix, reliability_diagram, signed_table
from ._style import save

__all__ = [
    "bar_panels",
    "bars",
    "confusion_matrix",
    "decision_regions",
    "descent_paths",
    "digits",
    "feature_weights",
    "found_digits",
    "histogram_weights",
    "histograms",
    "lines",
    "loss_curves",
    "model_diagram",
    "predictions",
    "reliability_diagram",
    "save",
    "sigmoid_over_data",
    "signed_table",
    "weight_images",
]
