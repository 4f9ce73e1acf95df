"""The ``lecture-code`` command. Heavy imports wait, so that --help answers at once."""

import argparse
import io
import math
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

import lecture_code


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"lecture-code: {message} (see {self.prog} --help)\n")


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a file's name may be in any script
    arguments = _parser().parse_args(argv)
    with warnings.catch_warnings():
        warnings.showwarning = lambda message, *_, **__: _say(f"lecture-code: warning: {message}")
        try:
            if arguments.figures:
                arguments.figures.mkdir(parents=True, exist_ok=True)
            return int(arguments.run(arguments))
        except (OSError, ValueError) as error:
            _complain(error)
            return 1
        except KeyboardInterrupt:
            return 130


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="lecture-code", description="Softmax regression on handwritten digits.")
    commands = parser.add_subparsers(required=True, metavar="{train,predict}")

    about = "train a model and print its test accuracy"
    train = commands.add_parser("train", help=about, description=about)
    train.add_argument(
        "--data", metavar="FOLDER", help="IDX files named like MNIST's (default: MNIST)"
    )
    train.add_argument(
        "--features",
        choices=["pixels", "gradients"],
        default="pixels",
        help="gradients means gradient histograms of deskewed images (default: pixels)",
    )
    train.add_argument(
        "--l2", type=_penalty, metavar="X", help="penalty (default: the book's for those features)"
    )
    train.add_argument(
        "--figures",
        type=_folder,
        metavar="FOLDER",
        help="write loss_curve.png, weights.png and confusion_matrix.png here",
    )
    train.set_defaults(run=_train)

    about = "print the digits in each image, and their probabilities"
    predict = commands.add_parser("predict", help=about, description=about)
    predict.add_argument(
        "images", nargs="+", metavar="IMAGE", help="a picture of a digit, or a sheet of them"
    )
    predict.add_argument(
        "--figures",
        type=_folder,
        metavar="FOLDER",
        help="write each picture here, with a box and an answer on every digit",
    )
    predict.set_defaults(run=_predict)
    return parser


def _folder(text: str) -> Path:
    return Path(text).expanduser()


def _penalty(text: str) -> float:
    try:
        if 0 <= float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number of 0 or more, such as 1e-4")


def _say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def _complain(error: Exception) -> None:
    if isinstance(error, OSError) and error.filename:
        _say(f"lecture-code: {error.filename}: {error.strerror}")
    else:
        _say(f"lecture-code: {error}")


def _train(arguments: argparse.Namespace) -> int:
    from .digits.mnist import image_shape, load_mnist

    X_train, y_train, X_test, y_test = load_mnist(arguments.data)
    shape = image_shape(arguments.data)
    on_pixels = arguments.features == "pixels"
    if not on_pixels and shape != (28, 28):
        raise ValueError("--features gradients needs images of 28 x 28 pixels")
    classifier = lecture_code.SoftmaxRegression() if on_pixels else lecture_code.digit_classifier()
    model = classifier if on_pixels else classifier[-1]
    model.set_params(verbose=True, l2=model.l2 if arguments.l2 is None else arguments.l2)
    _say(f"Training on {len(X_train):,} images, with {arguments.features} and l2 = {model.l2:g}")
    predicted = classifier.fit(X_train, y_train).predict(X_test)
    print(f"test accuracy: {(predicted == y_test).mean():.2%}")
    if arguments.figures:
        plots = lecture_code.plots
        drawings: dict[str, Any] = {
            "loss_curve": plots.loss_curves({arguments.features: model.loss_curve_}),
            "weights": plots.weight_images(model.coef_.reshape(-1, *shape), model.classes_)
            if on_pixels
            else plots.histogram_weights(model.coef_, model.classes_),
            "confusion_matrix": plots.confusion_matrix(y_test, predicted),
        }
        for name, drawing in drawings.items():
            plots.save(drawing, arguments.figures / f"{name}.png")
        _say(f"Wrote {len(drawings)} figures to {arguments.figures}")
    return 0


def _predict(arguments: argparse.Namespace) -> int:
    pictures = []
    for path in arguments.images:
        try:
            pictures.append((path, lecture_code.find_digits(path)))
        except (OSError, ValueError) as error:
            _complain(error)
    if pictures:
        _say("Training on MNIST and synthetic digits")
        training = lecture_code.add_other_hands(*lecture_code.load_mnist()[:2])
        classifier = lecture_code.digit_classifier().fit(*training)
    for count, (path, found) in enumerate(pictures, 1):
        P = classifier.predict_proba(found.X)
        for number, p in enumerate(P, 1):
            place = f", digit {number} of {len(P)}" if len(P) > 1 else ""
            print(f"{path}{place}: {p.argmax()} (probability {p.max():.3f})")
        if arguments.figures:
            # The number keeps pictures of one name apart, and the originals safe.
            file = arguments.figures / f"{count}_{Path(path).stem}_digits.png"
            lecture_code.plots.save(lecture_code.plots.found_digits(found, P.argmax(axis=1)), file)
            _say(f"Wrote {file}")
    return 0 if len(pictures) == len(arguments.images) else 1
