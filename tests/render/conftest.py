from tests.browsers import browser  # noqa: F401
