"""How nbgrader grades a course of ours. Each course's nbgrader_config.py calls ``configure``."""

import warnings

from nbgrader.converters import Autograde, GenerateFeedback
from nbgrader.preprocessors import ClearHiddenTests, DeduplicateIds, Execute
from traitlets.config import Config

from .rebuild import Rebuild
from .run import SECONDS, RunApart


def configure(config: Config) -> None:
    # SQLAlchemy warns six times a student that nbgrader reads before it adds the submission.
    warnings.filterwarnings("ignore", "Object of type .* not in session", module="nbgrader.api")
    config.Autograde.sanitize_preprocessors = [
        Rebuild,
        *(
            step
            for step in Autograde.sanitize_preprocessors.default()[1:]
            if step is not DeduplicateIds
        ),
    ]
    config.Autograde.autograde_preprocessors = [
        RunApart if step is Execute else step
        for step in Autograde.autograde_preprocessors.default()
    ]
    config.GenerateFeedback.preprocessors = [
        *GenerateFeedback.preprocessors.default(),
        ClearHiddenTests,
    ]
    # A course's own setting stands.
    config.RunApart.seconds = config.Execute.get("timeout", SECONDS)
