"""Handwritten digits: MNIST, synthetic hands, the best classifier, and finding them in pictures."""
