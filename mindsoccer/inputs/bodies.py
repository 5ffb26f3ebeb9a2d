"""The largest request that is received at all. deploy/nginx.conf holds the same figures."""

import re

# Outside imports, no upload is over 20 MB.
MAX_REQUEST_BYTES = 21 * 2**20
# Questions come with their pictures and sounds, in a ZIP of up to 110 MB.
MAX_IMPORT_BYTES = 111 * 2**20
IMPORT_PATHS = re.compile(r"^/(admin/questions/upload/|packs/([0-9]+/)?import)$")


def most_bytes(path: str) -> int:
    return MAX_IMPORT_BYTES if IMPORT_PATHS.match(path) else MAX_REQUEST_BYTES
