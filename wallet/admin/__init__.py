from wallet.admin import books, queue  # noqa: F401
