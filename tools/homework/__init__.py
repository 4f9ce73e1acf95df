"""Exercises, set as an nbgrader assignment and graded."""
