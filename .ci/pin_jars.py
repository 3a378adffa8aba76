"""Pin Neo4j's jars after a change of VERSION: `uv run python .ci/pin_jars.py`. Needs Maven."""

import hashlib
import re
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from graphmodel.database.jars import PINS, VERSION

PROJECT = f"""\
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>phrasegraph</groupId><artifactId>pins</artifactId><version>1</version>
  <dependencies><dependency>
    <groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>{VERSION}</version>
  </dependency></dependencies>
</project>
"""
LIST_JARS = (
    "mvn --batch-mode --quiet --strict-checksums "
    "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:list "
    "-DincludeScope=runtime -DoutputAbsoluteArtifactFilename -DoutputFile=jars"
)
LISTED_JAR = re.compile(r"(\S+):jar(:[^:]+)?(:[^:]+):(?:compile|runtime):(/.+?\.jar)\b")


def main() -> None:
    with TemporaryDirectory() as folder:
        Path(folder, "pom.xml").write_text(PROJECT)
        subprocess.run(LIST_JARS.split(), cwd=folder, check=True)
        listing = Path(folder, "jars").read_text()
    lines = [f"# Neo4j {VERSION} and all that it needs to run. Written by .ci/pin_jars.py."]
    for name, classifier, version, path in LISTED_JAR.findall(listing):
        sha256 = hashlib.sha256(Path(path).read_bytes()).hexdigest()
        lines.append(f"{sha256} {name}{version}{classifier}")
    PINS.write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
