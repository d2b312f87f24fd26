"""The loan-desk case study: student notebooks, instructor kit and grader."""
