"""Where the folders that ship with the code are."""

from pathlib import Path


def bundled(name: str, package: str = "pong") -> Path:
    """Find a shipped folder: inside the package in a wheel, beside it in a checkout."""
    root = Path(__file__).resolve().parent.parent
    inside = root / package / name
    return inside if inside.is_dir() else root / name


def listed(path: Path) -> list[str]:
    """The lines of a shipped list, less blank ones and comments."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]
