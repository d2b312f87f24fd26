"""The templates, one module a topic, in the order of the main lecture."""

from coursekit.bank.topics import lasso, tuning

TOPICS = [module.TOPIC for module in (lasso, tuning)]
