"""The `mindsoccer` command, which is `manage.py` in a checkout."""

import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mindsoccer.settings")
    execute_from_command_line(sys.argv)
