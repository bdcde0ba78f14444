"""What operations answer with."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from pydantic import BaseModel, ConfigDict, Field, GetJsonSchemaHandler
from pydantic.json_schema import JsonSchemaValue
from pydantic_core import CoreSchema, core_schema

ItemT = TypeVar("ItemT")


class Answer(BaseModel):
    # A field that is added needs a default: a write's answer is stored for its retries.
    model_config = ConfigDict(frozen=True, json_schema_serialization_defaults_required=True)


class Listing(Answer, Generic[ItemT]):
    results: list[ItemT]
    next: str | None = Field(default=None, description="Where the list goes on, if it does.")


class Error(BaseModel):
    code: str = Field(description="Stable, for programs.")
    detail: str = Field(description="A sentence in the caller's language.")
    errors: dict[str, list[str]] = Field(default={}, description="Messages by dotted field name.")
    rule: str = Field(default="", description="The page of the rule behind a refusal, if any.")


class AnyOf:
    """Tells the API schema which shapes a field can take when its system decides that."""

    def __init__(self, models: Iterable[type[BaseModel]]) -> None:
        self.models = list(dict.fromkeys(models))

    def __get_pydantic_json_schema__(
        self, schema: CoreSchema, handler: GetJsonSchemaHandler
    ) -> JsonSchemaValue:
        shapes = core_schema.union_schema([model.__pydantic_core_schema__ for model in self.models])
        if schema["type"] == "dict":
            return handler(shapes)
        return {"allOf": [handler(schema), handler(shapes)]}
