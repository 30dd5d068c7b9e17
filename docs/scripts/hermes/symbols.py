"""Prints the size and the symbols of the named files of a wheel, as JSON. They are parsed, never imported."""

import ast
import json
import sys
import zipfile


def symbols(body, prefix=""):
    for node in body:
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            names = [node.name]
        elif isinstance(node, (ast.Assign, ast.AnnAssign)):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            names = [target.id for target in targets if isinstance(target, ast.Name)]
        else:
            continue
        for name in names:
            yield prefix + name, f"{node.lineno}-{node.end_lineno}"
        if isinstance(node, ast.ClassDef):
            yield from symbols(node.body, f"{prefix}{node.name}.")


def describe(source):
    return {"lines": len(source.splitlines()), "symbols": dict(symbols(ast.parse(source).body))}


with zipfile.ZipFile(sys.argv[1]) as wheel:
    found = [path for path in sys.argv[2:] if path in wheel.namelist()]
    json.dump({path: describe(wheel.read(path)) for path in found}, sys.stdout)
