"""Problems whose numbers are drawn and whose answers are computed, for practice and for exams."""

from coursekit.bank.problems import Draw, Mistake, Picture, Template, Topic
from coursekit.bank.topics import TOPICS

TEMPLATES = [template for topic in TOPICS for template in topic.templates]

__all__ = ["TEMPLATES", "TOPICS", "Draw", "Mistake", "Picture", "Template", "Topic"]
