"""Exam papers, their keys, and question pools for Canvas and Moodle, from the problem bank."""

# In every file of an exam, so that the leak test knows one whatever it has been renamed to.
PRIVATE_MARK = "Exam material: not for the course site"
