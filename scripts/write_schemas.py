"""Write `docs/schemas/` from the readers' own types: `python scripts/write_schemas.py`."""

import json
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from citizens_agent.checks.schema import CHECKS_FILE, with_short_forms
from citizens_agent.sim.route_reader import WholeRoute
from citizens_agent.sim.world.schema import WORLD

FOLDER = Path(__file__).resolve().parents[1] / "docs" / "schemas"


class _Generator(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False  # it would only repeat the key

    def normalize_name(self, name: str) -> str:
        return super().normalize_name(name).removesuffix("Shape")  # `ToolShape` is the shape of a `Tool`

    def typed_dict_schema(self, schema: Any) -> dict[str, Any]:
        shape = super().typed_dict_schema(schema)
        return shape | {"title": self.normalize_name(shape["title"])} if "title" in shape else shape


def schemas() -> dict[str, dict[str, Any]]:
    adapters: dict[str, TypeAdapter[Any]] = {
        "world": WORLD,
        "route": TypeAdapter(WholeRoute),
        "checks": CHECKS_FILE,
    }
    found = {
        name: {"$schema": _Generator.schema_dialect, **adapter.json_schema(schema_generator=_Generator)}
        for name, adapter in adapters.items()
    }
    return found | {"checks": with_short_forms(found["checks"])}


def main() -> None:
    for name, schema in schemas().items():
        (FOLDER / f"{name}.json").write_bytes(json.dumps(schema, indent=2).encode() + b"\n")


if __name__ == "__main__":
    main()
