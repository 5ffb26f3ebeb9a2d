from typing import Any

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from mindsoccer.hosting.assets import collect_assets
from mindsoccer.management.base import SiteCommand
from mindsoccer.signals import preparing


class Command(SiteCommand):
    help = "Migrates the database, collects static files and loads the bundled data. `serve` does this first."

    def handle(self, *args: Any, **options: Any) -> None:
        migrations = MigrationExecutor(connection)
        if migrations.migration_plan(migrations.loader.graph.leaf_nodes()):
            self.stdout.write("Updating the database…")
            call_command("migrate", interactive=False, verbosity=0, stdout=self.stdout)
        collect_assets()
        preparing.send(sender=self, report=self.stdout.write)
