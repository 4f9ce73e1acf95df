"""Running a student's code: in the page, and in a process of its own for homework."""
