"""Write a figure to the file that the user named."""

from pathlib import Path

from matplotlib.figure import Figure

from graphmodel.errors import InputError

_SUFFIXES = (".png", ".svg", ".pdf")


def check_picture(file: Path) -> None:
    """Refuse a name that cannot work, before any long computation."""
    if file.suffix.lower() not in _SUFFIXES:
        raise InputError(f"{file}: a plot's name ends in one of {', '.join(_SUFFIXES)}.")
    if not file.parent.is_dir():
        raise InputError(f"{file}: there is no such folder. Name another file.")


def save(figure: Figure, file: Path) -> None:
    try:
        figure.savefig(file)
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}. Name another file.") from error
