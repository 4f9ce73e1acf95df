"""The book's best digit classifier, as one scikit-learn object."""

from sklearn.pipeline import Pipeline
from sklearn.preprocessing import FunctionTransformer

from ..features import deskew_at_full_brightness, gradient_histograms
from ..model import SoftmaxRegression

#: Chosen on validation data in chapter 9, which checks this value.
BEST_L2 = 1e-6


def digit_classifier(l2: float = BEST_L2) -> Pipeline:
    """Return an unfitted pipeline: deskew, histograms, softmax regression.

    It takes rows of 784 pixels or stacks of 28 x 28 images, at any brightness, and
    light on dark or dark on light.

    >>> list(digit_classifier().named_steps)
    ['deskew', 'histograms', 'softmax']
    """
    return Pipeline(
        [
            ("deskew", FunctionTransformer(deskew_at_full_brightness)),
            ("histograms", FunctionTransformer(gradient_histograms)),
            ("softmax", SoftmaxRegression(l2)),
        ]
    )
