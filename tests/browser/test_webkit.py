"""One look at the book in Safari's engine. Debian's packages are webkit2gtk-driver and xvfb."""

import os
import shutil
import subprocess

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tools.paths import SITE

pytestmark = pytest.mark.skipif(
    not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb") and SITE.exists()),
    reason="The WebKit test needs WebKitWebDriver, Xvfb and the built book",
)
SOFTMAX = "def my_softmax(z):\n    return np.exp(z) / np.exp(z).sum()"


@pytest.fixture
def webkit():
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            settings = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=settings)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


def test_formulas_a_live_figure_and_an_exercise(webkit, served, needs):
    def wait_for(script):
        return WebDriverWait(webkit, 90).until(lambda _: webkit.execute_script(f"return {script}"))

    needs("book/02_softmax")
    webkit.get(f"{served}/book/02_softmax.html")

    wait_for(
        "[...document.querySelectorAll('.math')].every((box) => box.querySelector('mjx-math'))"
    )
    assert len(webkit.find_elements(By.CSS_SELECTOR, "mjx-math")) > 20
    assert not webkit.find_elements(By.CSS_SELECTOR, "mjx-merror")

    figure = "document.querySelector('live-softmax').shadowRoot"
    last_probability = f"[...{figure}.querySelectorAll('#probabilities .value')].at(-1).textContent"
    assert float(wait_for(last_probability)) == pytest.approx(0.88, abs=0.005)
    webkit.execute_script(
        f"const slider = {figure}.querySelector('input[type=range]'); slider.value = 4;"
        "slider.dispatchEvent(new Event('input', {bubbles: true}))"
    )
    assert float(wait_for(last_probability)) == pytest.approx(0.468, abs=0.005)

    box = "document.querySelector('.exercise[data-name=softmax]')"
    webkit.execute_script(
        f"{box}.querySelector('[role=textbox]').focus(); document.execCommand('selectAll');"
        "document.execCommand('insertText', false, arguments[0])",
        SOFTMAX,
    )
    webkit.execute_script(f"{box}.querySelector('button').click()")
    verdict = f"{box}.querySelector('[data-outcome=right], [data-outcome=wrong]')?.textContent"
    assert "Correct" in wait_for(verdict)
