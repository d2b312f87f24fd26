"""The templates, one module a topic, in the order of the main lecture."""

from coursekit.bank.topics import collinearity, lasso, libraries, logistic, ridge, tuning, units

TOPICS = [
    module.TOPIC for module in (collinearity, ridge, lasso, units, tuning, libraries, logistic)
]
