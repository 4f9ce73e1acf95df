"""The exercises of the lab. Each is marked as its chapter's is, and keeps an answer of its own."""

from . import ch05_stability, ch06_cross_entropy, ch07_gradient_descent

EXERCISES = {
    "lab_softmax": ch05_stability.EXERCISES["stable_softmax"],
    "lab_gradient": ch06_cross_entropy.EXERCISES["gradient"],
    "lab_step": ch07_gradient_descent.EXERCISES["descent_step"],
}
