"""The buttons that lead to the repository, Binder and Colab."""

from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config

from ..contents import with_solutions
from ..repository import BINDER, BRANCH, COLAB, COLAB_BRANCH, repository_url


def set_buttons(config: Config) -> None:
    url = repository_url()
    launchers = {"colab_url": COLAB}
    if with_solutions():  # Binder opens the repository's own notebooks
        launchers |= {"binderhub_url": BINDER, "notebook_interface": "jupyterlab"}
    config.html_theme_options.update(
        repository_url=url or "",
        repository_branch=BRANCH,
        use_repository_button=bool(url) and with_solutions(),
        launch_buttons=launchers if url else {},
    )


def point_colab_at_its_branch(
    app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any
) -> None:
    """The theme has one branch for every button."""
    for group in context.get("header_buttons", []):
        for button in group.get("buttons", []):
            if button.get("url", "").startswith(COLAB):
                button["url"] = button["url"].replace(f"/blob/{BRANCH}/", f"/blob/{COLAB_BRANCH}/")
