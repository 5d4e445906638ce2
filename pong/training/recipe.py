"""A recipe: the TOML file that says what a model is built from, and how."""

import tomllib
from pathlib import Path

from pydantic import ConfigDict, TypeAdapter, ValidationError
from pydantic.dataclasses import dataclass as checked
from pydantic.types import NonNegativeFloat, PositiveFloat

from pong.corpus.text import open_text
from pong.errors import InputError
from pong.model.manifest import Credit
from pong.training.patterns import PAPER_SETTINGS, PatternSettings
from pong.training.table import TableSettings
from pong.training.tagger import TaggerSettings

_STRICT = ConfigDict(extra="forbid", allow_inf_nan=False)


@checked(frozen=True, config=_STRICT)
class Source:
    """Files, folders or glob patterns in the data folder, and whom to credit for them."""

    name: str
    paths: tuple[str, ...] = ()
    licence: str = "not stated"
    credit: str = ""
    weight: PositiveFloat = 1.0

    def find(self, data: Path) -> list[Path]:
        found = []
        for name in self.paths:
            path = data / name
            matches = [path] if path.exists() else sorted(path.parent.glob(path.name))
            if not matches:
                raise InputError(
                    f"The recipe's source {self.name!r} needs {path}, which is missing."
                )
            found += matches
        return found

    def locate(self, data: Path) -> str:
        """A tool's folder if the data folder has one of its name, else the name itself."""
        return str(data / self.name) if (data / self.name).exists() else self.name

    def credited(self, role: str, tokens: int = 0) -> Credit:
        return Credit(self.name, role, self.licence, self.credit, self.weight, tokens)


@checked(frozen=True, config=_STRICT)
class Shares:
    """The shares of documents to hold out, and of the others' paragraphs to parse."""

    dev: NonNegativeFloat = 0.0
    test: NonNegativeFloat = 0.0
    parsed: NonNegativeFloat = 0.0


@checked(frozen=True, config=_STRICT)
class Recipe:
    """Everything after `table` is optional; a model built without it lacks that part."""

    name: str
    text: tuple[Source, ...]
    treebank: Source
    licence: str = "not stated"
    spill: NonNegativeFloat = 0.001
    shares: Shares = Shares()
    tagger: TaggerSettings = TaggerSettings()
    patterns: PatternSettings = PatternSettings()
    table: TableSettings = TableSettings()
    parser: Source | None = None
    dictionary: Source | None = None
    wordnet: Source | None = None
    word_vectors: Source | None = None
    encoder: Source | None = None
    masked_model: Source | None = None
    ratings: Source | None = None
    levels: Source | None = None


def read_recipe(path: Path) -> Recipe:
    """Read a recipe. `patterns = "paper"` stands for the paper's own settings."""
    try:
        with open_text(path) as file:
            fields = tomllib.loads(file.read())
        if fields.get("patterns") == "paper":
            fields = {"spill": 0} | fields | {"patterns": PAPER_SETTINGS}
        recipe = TypeAdapter(Recipe).validate_python(fields)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"The recipe {path} is not valid TOML: {error}.") from error
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise InputError(f"In the recipe {path}, {place}: {first['msg'].lower()}.") from error
    if not recipe.text or recipe.shares.dev + recipe.shares.test >= 1:
        raise InputError(f"The recipe {path} leaves no text to learn from.")
    return recipe
