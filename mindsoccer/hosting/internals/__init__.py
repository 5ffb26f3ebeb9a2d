"""Every use of a library's private API. Read this folder before upgrading one of them.

`tests/mindsoccer/hosting/test_internals.py` fails when a library changes what a module here relies on, and
`tests/e2e/test_hosting.py` when Daphne or Twisted does.
"""
