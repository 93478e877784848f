#!/usr/bin/env python3
"""Lists the libraries' public API as Rust that compiles only while all of it is still there.

Run it on a release, and on nothing else: it replaces the listing with what the checkout has.
"""

import json
import os
import re
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

Json = dict[str, Any]
# The path at which an item is defined, which is the same in every crate's JSON.
Definition = tuple[str, ...]

ROOT = Path(__file__).resolve().parents[1]
LISTING = ROOT / "crates/cli/tests/cli/released/api.rs"
HEADING = """\
//! The released API: this compiles only while each item keeps its path and its signature.
//!
//! `scripts/list_api.py` wrote it. If it does not compile, mend the library and not this file.

#![allow(dead_code, deprecated, non_snake_case, unused, clippy::all)]
"""
# Their libraries serve the program and the Python module, and promise nothing.
FRONT_ENDS = ("keymove-cli", "keymove-python")
AUTO_TRAITS = ("Send", "Sync")
# Derives implement these, but stable Rust cannot name them.
UNSTABLE_TRAITS = ("StructuralPartialEq", "TrivialClone")
# The modules of shakmaty whose items are not at its root as well.
SHAKMATY_MODULES = ("fen", "san", "uci", "zobrist")
# Only rustdoc gets the variable, since some build scripts would run again if they saw it.
RUSTDOC = '#!/bin/sh\nRUSTC_BOOTSTRAP=1 exec rustdoc "$@" -Z unstable-options --output-format json'


def rustdoc_json() -> dict[str, Json]:
    """Each library's description, by the name of its crate."""
    words = ["cargo", "metadata", "--no-deps", "--format-version=1"]
    workspace = json.loads(subprocess.check_output(words, cwd=ROOT))
    with tempfile.TemporaryDirectory() as folder:
        rustdoc = Path(folder, "rustdoc")
        rustdoc.write_text(RUSTDOC)
        rustdoc.chmod(0o755)
        environment = os.environ | {"RUSTDOC": str(rustdoc)}
        subprocess.run(["cargo", "doc", "--no-deps"], cwd=ROOT, env=environment, check=True)
    packages = [package["name"] for package in workspace["packages"]]
    names = sorted(name.replace("-", "_") for name in packages if name not in FRONT_ENDS)
    docs = Path(workspace["target_directory"], "doc")
    return {name: json.loads((docs / f"{name}.json").read_bytes()) for name in names}


def variant_of(value: Json | str) -> tuple[str, Any]:
    """The name and the content of one of rustdoc's enums."""
    return (value, None) if isinstance(value, str) else next(iter(value.items()))


def angled(parts: Iterable[str]) -> str:
    inside = ", ".join(parts)
    return f"<{inside}>" if inside else ""


@dataclass(frozen=True)
class Item:
    crate: Json
    json: Json

    @property
    def name(self) -> str:
        return str(self.json["name"])

    @property
    def kind(self) -> str:
        return variant_of(self.json["inner"])[0]

    @property
    def inner(self) -> Any:
        return variant_of(self.json["inner"])[1]

    @property
    def definition(self) -> Definition:
        return tuple(self.crate["paths"][str(self.json["id"])]["path"])

    @property
    def is_exhaustive(self) -> bool:
        return "non_exhaustive" not in self.json["attrs"]

    def others(self, ids: Iterable[int | None]) -> list["Item"]:
        """The items with these ids, but for the private ones."""
        index = self.crate["index"]
        return [Item(self.crate, index[str(id)]) for id in ids if str(id) in index]


class Api:
    """Every public path, and the item behind it."""

    def __init__(self, crates: dict[str, Json]) -> None:
        self.items: dict[Definition, Item] = {}
        for crate in crates.values():
            for id, json_item in crate["index"].items():
                if id in crate["paths"] and json_item["crate_id"] == 0:
                    item = Item(crate, json_item)
                    self.items[item.definition] = item
        self.exports = {name: dict(self.walk(name, self.items[name,])) for name in crates}
        # An item is listed in full at one path, in its own crate. The others only name it.
        self.homes: dict[Definition, str] = {}
        for name, exports in self.exports.items():
            for path in sorted(exports, key=lambda path: (path.count("::"), path)):
                found = exports[path]
                if found and found.definition[0] == name:
                    self.homes.setdefault(found.definition, path)

    def walk(self, path: str, module: Item) -> Iterator[tuple[str, Item | None]]:
        """The paths in a module. Another project's item is None."""
        for child in module.others(module.inner["items"]):
            item: Item | None = child
            name = child.name
            if child.kind == "use":
                known = child.crate["paths"].get(str(child.inner["id"]), {"path": []})
                item, name = self.items.get(tuple(known["path"])), child.inner["name"]
                if child.inner["is_glob"]:
                    [source] = [item] if item else child.others([child.inner["id"]])
                    yield from self.walk(path, source)
                    continue
            yield f"{path}::{name}", item
            if item and item.kind == "module":
                yield from self.walk(f"{path}::{name}", item)

    def public_path(self, definition: Definition) -> str:
        crate, module, name = definition[0], definition[1], definition[-1]
        if crate in self.exports:
            return self.homes[definition]
        if crate in ("std", "core", "alloc"):
            return f"std::{module}::{'atomic::' * ('atomic' in definition)}{name}"
        if crate == "shakmaty":
            inner = f"{module}::" * (module in SHAKMATY_MODULES)
            return f"keymove_core::shakmaty::{inner}{name}"
        return f"{crate.removesuffix('_core')}::{name}"


@dataclass(frozen=True)
class Syntax:
    """Writes rustdoc's types as Rust."""

    api: Api
    crate: Json
    self_type: str = "Self"
    elided: str = "'_"

    def lifetime(self, name: str | None) -> str:
        return self.elided if name in (None, "'_") else str(name)

    def path(self, path: Json, more_args: Iterable[str] = ()) -> str:
        name = self.api.public_path(tuple(self.crate["paths"][str(path["id"])]["path"]))
        kind, args = variant_of(path["args"] or "none")
        if kind == "parenthesized":
            own = replace(self, elided="'_")
            return f"{name}({', '.join(map(own.type, args['inputs']))}){own.result(args['output'])}"
        parts = [self.argument(arg) for arg in args["args"]] if args else []
        for bound in args["constraints"] if args else []:
            parts.append(f"{bound['name']} = {self.type(bound['binding']['equality']['type'])}")
        return name + angled([*parts, *more_args])

    def argument(self, argument: Json) -> str:
        kind, it = variant_of(argument)
        if kind == "const":
            return str(it["expr"])
        return self.lifetime(it) if kind == "lifetime" else self.type(it)

    def result(self, output: Json | None) -> str:
        return f" -> {self.type(output)}" if output else ""

    def type(self, type: Json) -> str:
        kind, it = variant_of(type)
        match kind:
            case "resolved_path":
                return self.path(it)
            case "generic" | "primitive":
                return self.self_type if it == "Self" else str(it)
            case "tuple":
                return f"({', '.join(map(self.type, it))}{',' * (len(it) == 1)})"
            case "slice":
                return f"[{self.type(it)}]"
            case "array":
                return f"[{self.type(it['type'])}; {it['len']}]"
            case "borrowed_ref":
                lifetime, target = f"{self.lifetime(it['lifetime'])} ", self.type(it["type"])
                if target.startswith(("dyn ", "impl ")) and " + " in target:
                    target = f"({target})"
                return "&" + lifetime.replace("'_ ", "") + "mut " * bool(it["is_mutable"]) + target
            case "impl_trait":
                return f"impl {self.bounds(it)}"
            case "dyn_trait":
                lifetime_bound = [self.lifetime(it["lifetime"])] if it["lifetime"] else []
                return "dyn " + " + ".join([*map(self.trait, it["traits"]), *lifetime_bound])
            case "function_pointer":
                own, signature = replace(self, elided="'_"), it["sig"]
                inputs = ", ".join(own.type(type) for _, type in signature["inputs"])
                return f"fn({inputs}){own.result(signature['output'])}"
            case "qualified_path":
                return f"{self.type(it['self_type'])}::{it['name']}"
        raise NotImplementedError(f"a type of the kind {kind}")

    def trait(self, bound: Json) -> str:
        binder = angled(param["name"] for param in bound["generic_params"])
        maybe = "?" * (bound.get("modifier") == "maybe")
        return (f"for{binder} " if binder else "") + maybe + self.path(bound["trait"])

    def bounds(self, bounds: list[Json]) -> str:
        def one(kind: str, it: Any) -> str:
            if kind == "use":
                return f"use<{', '.join(variant_of(captured)[1] for captured in it)}>"
            return self.trait(it) if kind == "trait_bound" else self.lifetime(it)

        return " + ".join(one(*variant_of(bound)) for bound in bounds)

    def generics(self, *scopes: Json) -> tuple[list[str], str]:
        """The parameters of nested scopes, and one `where` clause with all their bounds."""
        lifetimes, others, clauses = [], [], []
        for scope in scopes:
            for param in scope["params"]:
                name, (kind, it) = param["name"], variant_of(param["kind"])
                if kind == "lifetime":
                    lifetimes.append(name)
                    clauses += [f"{name}: {outlived}" for outlived in it["outlives"]]
                elif kind == "const":
                    others.append(f"const {name}: {self.type(it['type'])}")
                elif not it["is_synthetic"]:
                    others.append(name)
                    clauses += [f"{name}: {self.bounds(it['bounds'])}"] if it["bounds"] else []
            for predicate in scope["where_predicates"]:
                bound = predicate["bound_predicate"]
                clauses.append(f"{self.type(bound['type'])}: {self.bounds(bound['bounds'])}")
        return lifetimes + others, f" where {', '.join(clauses)}" if clauses else ""


class Listing:
    """The lines that use each item as a caller could."""

    def __init__(self, api: Api, crate: Json) -> None:
        self.syntax = Syntax(api, crate)
        self.listed_impls: set[int] = set()

    def lines(self, path: str, item: Item) -> Iterator[str]:
        match item.kind:
            case "function":
                yield self.call(self.syntax, path, path, item, [])
            case "constant":
                yield f"const _: {self.syntax.type(item.inner['type'])} = {path};"
            case "static":
                yield f"static {label(path)}: &{self.syntax.type(item.inner['type'])} = &{path};"
            case "type_alias":
                yield self.taking(path, item, f" -> {self.syntax.type(item.inner['type'])}", "it")
            case "struct":
                yield self.struct(path, item)
                yield from self.impls(path, item, item.inner["impls"])
            case "enum":
                yield self.enum(path, item)
                yield from self.impls(path, item, item.inner["impls"])
            case "trait":
                yield from self.trait(path, item)
                yield from self.impls(path, item, item.inner["implementations"])
            case _:
                yield f"use {path} as _;"

    def taking(self, path: str, item: Item, result: str, body: str) -> str:
        """A function of one value of the item's type."""
        params, where = self.syntax.generics(item.inner["generics"])
        args = angled(param.removeprefix("const ").partition(":")[0] for param in params)
        return f"fn {label(path)}{angled(params)}(it: {path}{args}){result}{where} {{ {body} }}"

    def call(self, syntax: Syntax, name: str, callee: str, item: Item, outer: list[Json]) -> str:
        """A function with the released signature, which passes its arguments on."""
        signature = item.inner["sig"]
        params, where = syntax.generics(*outer, item.inner["generics"])
        types = [syntax.type(type) for _, type in signature["inputs"]]
        result = syntax.result(signature["output"])
        if types and signature["inputs"][0][0] == "self":
            # A free function has no `self` to lend its lifetime to the result.
            borrowed = replace(syntax, elided="'this")
            if re.match(r"&(?!')", types[0]):
                params, types[0] = ["'this", *params], "&'this " + types[0][1:]
                result = borrowed.result(signature["output"])
        args = [f"a{at}" for at in range(len(types))]
        inputs = ", ".join(f"{arg}: {type}" for arg, type in zip(args, types, strict=True))
        head = f"{'const ' * item.inner['header']['is_const']}fn {label(name)}{angled(params)}"
        return f"{head}({inputs}){result}{where} {{ {callee}({', '.join(args)}) }}"

    def fields(self, item: Item) -> tuple[str, list[Item], bool]:
        """A struct's or a variant's shape and public fields, and whether callers can build it."""
        shape, it = variant_of(item.inner["kind"])
        if it is None:
            return "unit", [], item.is_exhaustive
        if shape == "tuple":
            return shape, item.others(it), item.is_exhaustive and None not in it
        is_open = item.is_exhaustive and not it["has_stripped_fields"]
        return "named", item.others(it["fields"]), is_open

    def checks(self, path: str, item: Item, prefix: str) -> list[str]:
        """Statements on fields whose names follow `prefix`: their types, and a literal of them."""
        shape, fields, is_open = self.fields(item)
        syntax = replace(self.syntax, self_type="_")
        checks = [f"let _: {syntax.type(field.inner)} = {prefix}{field.name};" for field in fields]
        values = ", ".join(f"{f.name}: " * (shape == "named") + prefix + f.name for f in fields)
        literal = {"unit": "", "tuple": f"({values})", "named": f" {{ {values} }}"}[shape]
        return checks + [f"let _ = {path}{literal};"] * is_open

    def struct(self, path: str, item: Item) -> str:
        return self.taking(path, item, "", indented(self.checks(path, item, "it.")))

    def enum(self, path: str, item: Item) -> str:
        arms = []
        for variant in item.others(item.inner["variants"]):
            name = f"{path}::{variant.name}"
            shape, fields, is_open = self.fields(variant)
            bindings = [f"{field.name}: f_{field.name}" for field in fields] + [".."] * (
                not is_open
            )
            if shape == "unit" and is_open:
                arms.append(f"{name} => {{}}")
            else:
                checks = " ".join(self.checks(name, variant, "f_"))
                arms.append(f"{name} {{ {', '.join(bindings)} }} => {{ {checks} }}")
        arms += ["_ => {}"] * (not item.is_exhaustive)
        return self.taking(path, item, "", f"match it {{ {indented(arms)} }}")

    def impls(self, path: str, item: Item, ids: list[int]) -> Iterator[str]:
        traits: defaultdict[tuple[str, str, str], list[str]] = defaultdict(list)
        for impl in item.others(ids):
            it = impl.inner
            if it["blanket_impl"] or it["is_negative"] or impl.json["id"] in self.listed_impls:
                continue
            self.listed_impls.add(impl.json["id"])
            name = it["trait"] and impl.crate["paths"][str(it["trait"]["id"])]["path"][-1]
            if name in UNSTABLE_TRAITS or (it["is_synthetic"] and name not in AUTO_TRAITS):
                continue
            owner = self.syntax.type(it["for"])
            syntax, members = replace(self.syntax, self_type=owner), impl.others(it["items"])
            if it["trait"]:
                types = [member for member in members if member.kind == "assoc_type"]
                bindings = [f"{one.name} = {syntax.type(one.inner['type'])}" for one in types]
                params, where = syntax.generics(it["generics"])
                # An automatic trait's implementation leaves out the bounds of the type itself.
                if it["is_synthetic"] and (own := syntax.generics(item.inner["generics"])[1]):
                    where = own + where.replace(" where ", ", ", 1)
                traits[angled(params), owner, where].append(syntax.path(it["trait"], bindings))
                continue
            for member in members:
                callee = f"<{owner}>::{member.name}"
                if member.kind == "assoc_const":
                    yield f"const _: {syntax.type(member.inner['type'])} = {callee};"
                else:
                    name = f"{path}::{member.name}"
                    yield self.call(syntax, name, callee, member, [it["generics"]])
        for at, ((generics, owner, where), bounds) in enumerate(sorted(traits.items())):
            result = " + ".join(sorted(bounds))
            head = f"fn {label(path)}_is_{at}{generics}"
            yield f"{head}(it: {owner}) -> impl {result}{where} {{ it }}"

    def trait(self, path: str, item: Item) -> Iterator[str]:
        """Calls of all its methods, and an implementation of those that it requires."""
        trait = {"trait": {"id": item.json["id"], "args": None}, "generic_params": []}
        bound = {"bounds": [{"trait_bound": trait}], "is_synthetic": False}
        scope = {"params": [{"name": "This", "kind": {"type": bound}}], "where_predicates": []}
        syntax, required = replace(self.syntax, self_type="This"), []
        for member in item.others(item.inner["items"]):
            if member.kind == "assoc_type":
                required.append(f"type {member.name} = ();")
            elif member.kind == "function":
                name, callee = f"{path}::{member.name}", f"<This as {path}>::{member.name}"
                yield self.call(syntax, name, callee, member, [scope])
                required += [self.stub(member)] * (not member.inner["has_body"])
            else:
                raise NotImplementedError(f"{path}::{member.name}, a trait's {member.kind}")
        supertraits = self.syntax.bounds(item.inner["bounds"]) or "Sized"
        yield f"fn {label(path)}_implies(it: impl {path}) -> impl {supertraits} {{ it }}"
        if item.inner["is_dyn_compatible"] and not any("type " in it[:5] for it in required):
            yield f"fn {label(path)}_as_object(it: &dyn {path}) {{}}"
        yield f"#[derive(Debug)] struct Own{label(path)};"
        yield f"impl {path} for Own{label(path)} {{ {indented(required)} }}"

    def stub(self, method: Item) -> str:
        signature = method.inner["sig"]
        params, where = self.syntax.generics(method.inner["generics"])
        inputs = ", ".join(
            f"{name if name == 'self' else '_'}: {self.syntax.type(type)}"
            for name, type in signature["inputs"]
        )
        result = self.syntax.result(signature["output"])
        return f"fn {method.name}{angled(params)}({inputs}){result}{where} {{ unimplemented!() }}"


def label(path: str) -> str:
    """A name for a line, which is unique in its crate's module."""
    return "__".join(path.split("::")[1:])


def indented(lines: list[str]) -> str:
    return "".join(f"\n    {line}" for line in lines) + "\n" * bool(lines)


def main() -> None:
    crates = rustdoc_json()
    api, text = Api(crates), HEADING
    for name, exports in api.exports.items():
        listing = Listing(api, crates[name])
        lines: list[str] = []
        for path, item in sorted(exports.items()):
            if item and api.homes.get(item.definition) == path:
                lines += listing.lines(path, item)
            else:
                lines.append(f"use {path} as _;")
        body = re.sub(r" *\n ?(?=})| +\n", "\n", "\n".join(lines))
        text += f"\nmod in_{name} {{\n{body}\n}}\n"
    LISTING.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
