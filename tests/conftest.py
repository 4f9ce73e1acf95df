import pytest

import lecture_code
from tools.contents import pages

# These install other versions of everything. `make test-versions` runs them.
collect_ignore = ["versions"]


@pytest.fixture
def needs():
    """Skip a test of a page that this edition leaves out."""

    def needs(page):
        if page.startswith("book/") and page not in pages():
            pytest.skip(f"{page} is not in this edition")

    return needs


@pytest.fixture(scope="session")
def mnist():
    return lecture_code.load_mnist()


@pytest.fixture(scope="session")
def pixel_model(mnist):
    return lecture_code.SoftmaxRegression().fit(mnist.X_train, mnist.y_train)


@pytest.fixture(scope="session")
def best_model(mnist):
    return lecture_code.digit_classifier().fit(mnist.X_train, mnist.y_train)


@pytest.fixture(scope="session")
def wide_model(mnist):
    return lecture_code.digit_classifier().fit(*lecture_code.add_other_hands(*mnist[:2]))
