"""Fetch the browser's libraries after a change below: `python .ci/vendor_scripts.py`. Needs npm."""

import shutil
import subprocess
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

VENDOR = Path(__file__).parents[1] / "api/web/static/vendor"

# GraphiQL 4 and React 18 are the last that run with no bundler.
PACKAGES = {
    "@observablehq/plot@0.6.19": ["dist/plot.umd.min.js"],
    "d3@7.9.2": ["dist/d3.min.js"],
    "graphiql@4.1.2": ["graphiql.min.js", "graphiql.min.css"],
    "react@18.3.1": ["umd/react.production.min.js"],
    "react-dom@18.3.1": ["umd/react-dom.production.min.js"],
}


def main() -> None:
    shutil.rmtree(VENDOR, ignore_errors=True)
    for package, files in PACKAGES.items():
        target = VENDOR / package.rpartition("@")[0].rpartition("/")[2]
        target.mkdir(parents=True)
        with TemporaryDirectory() as folder:
            subprocess.run(["npm", "pack", "--silent", package], cwd=folder, check=True)
            with tarfile.open(next(Path(folder).glob("*.tgz"))) as archive:
                for name in [*files, "LICENSE"]:
                    content = archive.extractfile(f"package/{name}").read()
                    (target / Path(name).name).write_bytes(content)


if __name__ == "__main__":
    main()
