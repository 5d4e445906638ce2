"""Where the folders that ship with the code are."""

from pathlib import Path


def bundled(name: str, package: str = "pong") -> Path:
    """Find a shipped folder: inside the package in a wheel, beside it in a checkout."""
    root = Path(__file__).resolve().parent.parent
    inside = root / package / name
    return inside if inside.is_dir() else root / name
