"""The files that a plot can be written to."""

from pathlib import Path

from graphmodel.errors import InputError


def check_plot_file(file: Path) -> None:
    """Refuse a name that cannot work, before any long computation."""
    if file.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise InputError(f"{file}: a plot cannot be written so. End it in .png, .svg or .pdf.")
    if not file.parent.is_dir():
        raise InputError(f"{file}: there is no such folder. Name another file.")
