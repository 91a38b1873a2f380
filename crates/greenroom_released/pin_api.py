#!/usr/bin/env python3
"""Writes Rust that compiles only while each library keeps its types, signatures and traits.

    pin_api.py JSON_FOLDER OUT_FOLDER

Run it once for a release. `cargo xtask released` leaves the JSON in `released/` in the target folder.
"""

import json
import re
import sys
import textwrap
from pathlib import Path

# Traits that only derives and Bevy's internals name.
UNPINNED = set("""
    StructuralPartialEq Freeze UnsafeUnpin TrivialClone Unpin UnwindSafe RefUnwindSafe Typed
    PartialReflect Struct TupleStruct Enum SetEntityEventTarget ReadOnlySystemParam
""".split())
# Rustdoc gives the private module that defines an outside item, and not the path to import it by.
OUTSIDE = {
    r"(?:core|alloc|std)::(?:\w+::)*(BTreeMap|BTreeSet|HashMap|HashSet|VecDeque)": r"std::collections::\1",
    r"(?:core|alloc|std)::(\w+)::(?:\w+::)*(\w+)": r"std::\1::\2",
    r"glam::.*::(\w+)": r"glam::\1",
    r"serde\w*::(de|ser)::(\w+)": r"serde::\1::\2",
    r"leafwing_input_manager::(?:\w+::)*(\w+)": r"leafwing_input_manager::prelude::\1",
    r"bevy_asset::.*::(\w+)": r"bevy::asset::\1",
    r"bevy_reflect::.*::(\w+)": r"bevy::reflect::\1",
    r"bevy_ecs::(system|event)::.*::(\w+)": r"bevy::ecs::\1::\2",
    r"bevy_ecs::(component|event)::(\w+)": r"bevy::ecs::\1::\2",
    r"bevy_ecs::relationship::(\w+)": r"bevy::ecs::relationship::\1",
    r"bevy_\w+::(?:\w+::)*(\w+)": r"bevy::prelude::\1",
}


class Unnameable(Exception):
    """A type that no user can import."""


def is_public(item):
    return item["visibility"] in ("public", "default") and "doc(hidden)" not in json.dumps(item["attrs"])


def kind(tagged):
    return (tagged, None) if isinstance(tagged, str) else next(iter(tagged.items()))


class Library:
    def __init__(self, file):
        self.name, self.doc = file.stem, json.loads(file.read_text())
        self.exports = list(self.walk(self.item(self.doc["root"]), self.name))
        self.imports, self.own_type, self.elided = {}, None, None

    def item(self, id):
        return self.doc["index"].get(str(id))

    def items(self, ids):
        return [item for item in map(self.item, ids) if item and is_public(item)]

    def definition(self, id):
        return "::".join(self.doc["paths"][str(id)]["path"])

    def walk(self, module, path):
        """Each public path, with its item's id."""
        for item in self.items(module["inner"]["module"]["items"]):
            what, inner = kind(item["inner"])
            if what == "use":
                if (self.item(inner["id"]) and is_public(self.item(inner["id"]))) or not self.item(inner["id"]):
                    yield f"{path}::{inner['name']}", inner["id"]
            elif what == "module":
                yield from self.walk(item, f"{path}::{item['name']}")
            elif what != "impl":
                yield f"{path}::{item['name']}", item["id"]

    def named(self, id):
        defined = self.definition(id)
        outside = (re.sub(old, new, defined) for old, new in OUTSIDE.items() if re.fullmatch(old + r"\b", defined))
        path = OURS.get(defined) if "greenroom" in defined else next(outside, None)
        if not path:
            raise Unnameable(defined)
        short = path.split("::")[-1]
        return short if self.imports.setdefault(short, path) == path else path

    def path(self, path):
        return self.named(path["id"]) + self.arguments(path["args"])

    def lifetime(self, name):
        return self.elided if name in (None, "'_") and self.elided else name

    def arguments(self, arguments):
        what, inner = kind(arguments or "none")
        if what == "parenthesized":
            elided, self.elided = self.elided, None
            text = f"({', '.join(map(self.type, inner['inputs']))}){self.output(inner['output'])}"
            self.elided = elided
            return text
        if what != "angle_bracketed":
            return ""
        show = {"lifetime": self.lifetime, "type": self.type, "const": lambda it: it["expr"]}
        parts = [show[what](it) for what, it in map(kind, inner["args"])]
        for constraint in inner["constraints"]:
            what, it = kind(constraint["binding"])
            parts.append(constraint["name"] + self.arguments(constraint["args"]) + (f" = {self.type(it['type'])}" if what == "equality" else f": {self.bounds(it)}"))
        return f"<{', '.join(parts)}>" if parts else ""

    def output(self, type):
        return f" -> {self.type(type)}" if type else ""

    def binder(self, parameters):
        return f"for<{', '.join(it['name'] for it in parameters)}> " if parameters else ""

    def bounds(self, bounds):
        def show(what, it):
            if what == "use":
                return f"use<{', '.join(self.lifetime(kind(name)[1]) for name in it)}>"
            if what == "outlives":
                return self.lifetime(it)
            return self.binder(it["generic_params"]) + "?" * (it["modifier"] == "maybe") + self.path(it["trait"])
        return " + ".join(show(*kind(bound)) for bound in bounds)

    def type(self, type):
        match kind(type):
            case "resolved_path", path:
                return self.path(path)
            case "generic", "Self":
                return self.own_type
            case "generic" | "primitive", name:
                return name
            case "tuple", parts:
                return f"({', '.join(map(self.type, parts))}{',' * (len(parts) == 1)})"
            case "slice", element:
                return f"[{self.type(element)}]"
            case "array", it:
                return f"[{self.type(it['type'])}; {it['len']}]"
            case "impl_trait", bounds:
                return f"impl {self.bounds(bounds)}"
            case "dyn_trait", it:
                return "dyn " + " + ".join(self.binder(one["generic_params"]) + self.path(one["trait"]) for one in it["traits"])
            case "borrowed_ref", it:
                lifetime = self.lifetime(it["lifetime"])
                return f"&{lifetime + ' ' if lifetime else ''}{'mut ' * it['is_mutable']}{self.type(it['type'])}"
            case "qualified_path", it:
                owner = self.type(it["self_type"])
                return f"{owner}::{it['name']}{self.arguments(it['args'])}"
        raise Unnameable(type)

    def generics(self, *lists, extra=()):
        """The `<..>` and the `where ..` of a function that is generic as all of these are."""
        names, clauses = list(extra), []
        for generics in lists:
            for parameter in generics["params"]:
                what, it = kind(parameter["kind"])
                if what == "lifetime":
                    names.insert(0, parameter["name"])
                elif not it["is_synthetic"]:
                    names.append(parameter["name"] + (f": {self.bounds(it['bounds'])}" if it["bounds"] else ""))
            for it in (predicate["bound_predicate"] for predicate in generics["where_predicates"]):
                clauses.append(f"{self.binder(it['generic_params'])}{self.type(it['type'])}: {self.bounds(it['bounds'])}")
        return f"<{', '.join(names)}>" if names else "", f" where {', '.join(clauses)}" if clauses else ""

    def function(self, name, callee, function, *outer, extra=()):
        """A function of the same signature that only calls the real one."""
        inputs, output = function["sig"]["inputs"], function["sig"]["output"]
        types = [self.type(type) for _, type in inputs]
        result = self.output(output)
        if inputs and inputs[0][0] == "self" and types[0].startswith("&") and not types[0].startswith("&'"):
            self.elided = "'this"
            result, self.elided = self.output(output), None
            if "'this" in result:
                types[0], extra = "&'this " + types[0][1:], ("'this", *extra)
        names, clauses = self.generics(*outer, function["generics"], extra=extra)
        letters = "abcdefghijkl"[: len(types)]
        given = [it["name"] for it in function["generics"]["params"] if not it["kind"].get("type", {"is_synthetic": True})["is_synthetic"]]
        callee += f"::<{', '.join(given)}>" if given else ""
        return f"fn {name}{names}({', '.join(f'{a}: {t}' for a, t in zip(letters, types))}){result}{clauses} {{ {callee}({', '.join(letters)}) }}"

    def fields(self, shape):
        what, it = kind(shape)
        ids = it["fields"] if what in ("plain", "struct") and it else it or []
        return [(field["name"], self.type(field["inner"]["struct_field"])) for field in self.items(ids)]

    def shape(self, name, inner):
        """The types of a struct's fields, or of those of an enum's variants."""
        parameters = ", ".join(it["name"] for it in inner["generics"]["params"])
        names, clauses = self.generics(inner["generics"])
        self.own_type = name + (f"<{parameters}>" if parameters else "")
        pin = lambda label, body: f"fn {label}{names}(it: {self.own_type}){clauses} {{ {body} }}"
        for field, type in self.fields(inner["kind"]) if "kind" in inner else []:
            yield pin(f"field_{field}", f"let _: {type} = it.{field};")
        for variant in self.items(inner.get("variants", [])):
            for field, type in self.fields(variant["inner"]["variant"]["kind"]):
                yield pin(f"{variant['name']}_{field}", f"if let {name}::{variant['name']} {{ {field}: x, .. }} = it {{ let _: {type} = x; }}")

    def implementations(self, ids):
        plain = {}
        for number, block in enumerate(item["inner"]["impl"] for item in self.items(ids)):
            if block["blanket_impl"] or block["is_negative"]:
                continue
            try:
                self.own_type = self.type(block["for"])
                members = self.items(block["items"])
                if not block["trait"]:
                    yield from self.members(members, f"<{self.own_type}>", block["generics"])
                elif self.definition(block["trait"]["id"]).split("::")[-1] not in UNPINNED:
                    bound = self.trait_bound(block["trait"], members)
                    names, clauses = self.generics(block["generics"])
                    if not names:
                        plain.setdefault(self.own_type.replace("'_", "'static"), []).append(re.sub("&(?!')", "&'static ", bound))
                    elif bound == "Deserialize<'de>" and names == "<'de>":
                        plain.setdefault(self.own_type, []).append("for<'de> " + bound)
                    else:
                        yield self.generic_pin(number, block, bound)
            except Unnameable as what:
                print(f"not pinned: an impl for {self.own_type} names {what}", file=sys.stderr)
        for type, bounds in plain.items():
            yield f"implements!({type}: {' + '.join(sorted(bounds))});"

    def generic_pin(self, number, block, bound):
        """An `impl Trait` result must implement the trait, whatever the parameters are."""
        names, clauses = self.generics(block["generics"])
        return f"fn impl_{number}{names}(it: {self.own_type}) -> impl {bound}{clauses} {{ it }}"

    def trait_bound(self, trait, members):
        bound = self.path(trait)
        if bound in ("Iterator", "IntoIterator", "Deref", "FromStr") or "::ops::" in self.definition(trait["id"]) or bound.startswith("TryFrom"):
            for it in members:
                if "assoc_type" in it["inner"]:
                    equality = f"{it['name']} = {self.type(it['inner']['assoc_type']['type'])}"
                    bound = f"{bound[:-1]}, {equality}>" if bound.endswith(">") else f"{bound}<{equality}>"
        return bound

    def members(self, members, owner, *outer, extra=()):
        for member in members:
            what, inner = kind(member["inner"])
            try:
                if what == "function":
                    yield self.function(member["name"], f"{owner}::{member['name']}", inner, *outer, extra=extra)
                elif what == "assoc_const":
                    yield f"const _: {self.type(inner['type'])} = {owner}::{member['name']};"
            except Unnameable as what:
                print(f"not pinned: {owner}::{member['name']} names {what}", file=sys.stderr)

    def pins(self, id):
        name, (what, inner) = self.named(id), kind(self.item(id)["inner"])
        if what in ("struct", "enum"):
            yield from self.shape(name, inner)
            yield from self.implementations(inner["impls"])
        elif what == "trait":
            self.own_type = "This"
            yield from self.members(self.items(inner["items"]), "This", extra=[f"This: {name}"])
            foreign = [id for id in inner["implementations"] if self.item(id)]
            yield from self.implementations(foreign)
        elif what == "function":
            yield self.function("pin", name, inner)
        elif what == "constant":
            yield f"const _: {self.type(inner['type'])} = {name};"
        elif what == "type_alias":
            yield f"fn pin(it: {name}) -> {self.type(inner['type'])} {{ it }}"

    def source(self):
        own = [id for path, id in self.exports if self.item(id) and OURS[self.definition(id)] == path]
        names, blocks = [self.named(id) for id in own], ""
        for name, id in zip(names, own):
            pins = "".join(f"    {pin}\n" for pin in self.pins(id))
            blocks += f"\n// {name}\nconst _: () = {{\n{pins}}};\n"
        uses = {}
        for path in sorted({*self.imports.values(), *(path for path, _ in self.exports)}):
            module, short = path.rsplit("::", 1)
            uses.setdefault(module, []).append(short if self.imports.get(short) == path else f"{short}\0as\0_")
        wrap = lambda line: textwrap.fill(line, 120, subsequent_indent="    ").replace("\0", " ")
        head = "".join(wrap(f"use {module}::{{{', '.join(shorts)}}};") + "\n" for module, shorts in uses.items())
        return f"//! Generated by `pin_api.py`, and frozen.\n\n{head}{blocks}"


if __name__ == "__main__":
    libraries = [Library(file) for file in sorted(Path(sys.argv[1]).glob("*.json"))]
    OURS = {}
    for library in libraries:
        for path, id in sorted(library.exports, key=lambda export: export[0].count("::")):
            if library.item(id):
                OURS.setdefault(library.definition(id), path)
    for library in filter(lambda library: library.exports, libraries):
        (Path(sys.argv[2]) / f"{library.name}.rs").write_text(library.source())
