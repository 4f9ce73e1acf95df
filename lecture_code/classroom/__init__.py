"""What a notebook needs and the mathematics does not: source listings, checks, live figures."""

#: The package's names that an answer may use without importing them. They need only NumPy.
READY_NAMES = (
    "aug",
    "cross_entropy",
    "gradient_descent",
    "log_softmax",
    "loss_and_gradient",
    "minibatch_descent",
    "mistakes",
    "numerical_gradient",
    "sigmoid",
    "softmax",
)
