"""Softmax regression, from the sigmoid to MNIST."""

import lazy_loader

# The names are listed in __init__.pyi. Each module loads when its name is first used.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
