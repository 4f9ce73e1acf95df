"""The instructor's kit, generated from the notebooks and the built book."""
