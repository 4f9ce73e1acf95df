import multiprocessing
import os
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier, Event, get_ident, setprofile

import pytest
from numpy.testing import assert_array_equal
from reference import awkward_problem
from threadpoolctl import threadpool_info, threadpool_limits

from lecture_code import SoftmaxRegression
from lecture_code.threads import SMALL_JOB, parallel_map


def blas_threads():
    return min(lib["num_threads"] for lib in threadpool_info() if lib["user_api"] == "blas")


@threadpool_limits.wrap(2)
def test_the_model_does_not_depend_on_the_threads_and_blas_is_restored(mnist):
    X, y, before = mnist.X_train[:12_000], mnist.y_train[:12_000], blas_threads()
    first = SoftmaxRegression().fit(X, y)
    assert blas_threads() == before
    with threadpool_limits(1):
        assert_array_equal(SoftmaxRegression().fit(X, y).weights_, first.weights_)


@pytest.mark.skipif(os.cpu_count() < 2, reason="needs two cores")
@threadpool_limits.wrap(2)
def test_work_runs_on_two_threads_at_once_and_a_fit_uses_them(mnist):
    both = Barrier(2, timeout=10)
    with parallel_map(SMALL_JOB) as each:
        assert sorted(each(lambda _: both.wait(), range(2))) == [0, 1]

    helpers = set()
    setprofile(lambda *_: helpers.add(get_ident()))
    try:
        SoftmaxRegression().fit(mnist.X_train[:3000], mnist.y_train[:3000])
    finally:
        setprofile(None)
    assert helpers


def test_our_threads_never_run_beside_those_of_blas():
    def worker():
        with parallel_map(SMALL_JOB) as each:
            return set(each(lambda _: (get_ident(), blas_threads()), range(20)))

    with threadpool_limits(2), ThreadPoolExecutor(1) as pool:
        seen = pool.submit(worker).result()
    assert len(seen) == 1 or {threads for _, threads in seen} == {1}


def test_an_error_in_any_thread_reaches_the_caller():
    with parallel_map(SMALL_JOB) as each:
        assert each(lambda k: k * k, range(50)) == [k * k for k in range(50)]
        with pytest.raises(ZeroDivisionError):
            each(lambda k: 1 / (k - 30), range(50))


def fit_in_child(threads):
    assert blas_threads() == threads
    assert SoftmaxRegression().fit(*awkward_problem(0, "plain", 20_000, 50, 5)).gap_ < 1e-4


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_child_forked_during_another_threads_fit_can_fit():
    inside, done = Event(), Event()
    child = multiprocessing.get_context("fork").Process(target=fit_in_child, args=[blas_threads()])

    def hold():
        with parallel_map(SMALL_JOB):
            inside.set()
            done.wait(60)

    with ThreadPoolExecutor(1) as pool:
        pool.submit(hold)
        inside.wait()
        child.start()
        done.set()
    child.join(60)
    child.kill()
    assert child.exitcode == 0
