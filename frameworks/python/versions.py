"""Prints, as JSON, the version of each installed package that a file imports. It doesn't run the file."""

import json
import re
import sys
from importlib import metadata
from pathlib import Path


def imported_versions(source: str) -> dict[str, str]:
    owners = metadata.packages_distributions()
    modules = re.findall(r"^\s*(?:from|import)\s+(\w+)", source, re.MULTILINE)
    return {name: metadata.version(name) for module in modules for name in owners.get(module, [])}


if __name__ == "__main__":
    print(json.dumps(imported_versions(Path(sys.argv[1]).read_text("utf-8", errors="replace"))))
