"""The private tools of the course: the site step, the assignment builder and the grader."""
