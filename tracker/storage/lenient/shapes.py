"""What a type annotation asks of a JSON value."""

from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints, is_typeddict

from msgspec import Meta, Struct, structs

from tracker.notation.spellings import spelt


class Record:
    """The origin of a TypedDict, which is then the shape's one argument."""


class Shape(Struct, frozen=True):
    origin: Any
    """Struct, Record, Literal, tuple, dict, or a plain type such as int."""
    arguments: tuple[Any, ...] = ()
    """For Struct, the kinds that it may be."""
    optional: bool = False
    limits: Meta = Meta()


@cache
def shape_of(annotation: Any) -> Shape:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return structs.replace(shape_of(arguments[0]), limits=arguments[1])
    if origin in (Union, UnionType):
        others = tuple(each for each in arguments if each is not NoneType)
        shape = shape_of(others[0]) if len(others) == 1 else Shape(Struct, others)
        return structs.replace(shape, optional=NoneType in arguments)
    if is_typeddict(annotation):
        return Shape(Record, (annotation,))
    if origin is None and isinstance(annotation, type) and issubclass(annotation, Struct):
        return Shape(Struct, (annotation,))
    return Shape(origin or annotation, arguments)


@cache
def fields_of(kind: type[Struct]) -> dict[str, structs.FieldInfo]:
    """By their spelt names."""
    return {spelt(field.encode_name): field for field in structs.fields(kind)}


@cache
def keys_of(record: type) -> dict[str, Any]:
    return get_type_hints(record, include_extras=True)


@cache
def holds(annotation: Any, kinds: frozenset[Any]) -> bool:
    """Whether a value of this type can have one of `kinds` anywhere in it."""
    shape = shape_of(annotation)
    if annotation in kinds or kinds.intersection(shape.arguments):
        return True
    if shape.origin is Struct:
        return any(
            holds(f.type, kinds) for kind in shape.arguments for f in fields_of(kind).values()
        )
    if shape.origin is Record:
        return any(holds(each, kinds) for each in keys_of(shape.arguments[0]).values())
    return shape.origin in (tuple, list, dict) and any(holds(a, kinds) for a in shape.arguments)
