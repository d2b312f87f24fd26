"""Replaces imports of our own modules by their source, so that a notebook is a single file."""

import ast
import importlib.util
from pathlib import Path

from coursekit.assignments.assignment import AssignmentError
from coursekit.assignments.source import parse

OUR_PACKAGES = ("coursekit", "regcourse")


def embedded(code: str, package: str, name: str, done: set[str]) -> str:
    """`code` after the modules that it imports. Those in `done` are in an earlier cell."""
    lines, tree = code.splitlines(), parse(code, name)
    modules: list[tuple[str, Path]] = []
    for statement in reversed(our_imports(tree, package)):
        module, *_ = _modules(statement, package)
        spec = importlib.util.find_spec(module)
        is_plain = isinstance(statement, ast.ImportFrom) and statement in tree.body
        if not (is_plain and spec and spec.origin and not spec.submodule_search_locations) or any(
            alias.asname for alias in statement.names
        ):
            raise AssignmentError(
                f"{name}: {ast.unparse(statement)!r} cannot be embedded. "
                "Write 'from MODULE import NAME', at the top level and without 'as'"
            )
        del lines[statement.lineno - 1 : statement.end_lineno]
        modules.insert(0, (module, Path(spec.origin)))
    parts = []
    for module, path in modules:
        if module not in done:
            done.add(module)
            source = path.read_text(encoding="utf-8")
            parts.append(embedded(source, module.rpartition(".")[0], path.name, done))
    return "\n\n\n".join(filter(None, [*parts, "\n".join(lines).strip()]))


def our_imports(tree: ast.Module, package: str) -> list[ast.Import | ast.ImportFrom]:
    ours = (package.partition(".")[0], *OUR_PACKAGES)
    return [
        node
        for node in ast.walk(tree)
        if isinstance(node, ast.Import | ast.ImportFrom)
        and any(module.partition(".")[0] in ours for module in _modules(node, package))
    ]


def _modules(statement: ast.Import | ast.ImportFrom, package: str) -> list[str]:
    if isinstance(statement, ast.Import):
        return [alias.name for alias in statement.names]
    return [importlib.util.resolve_name("." * statement.level + (statement.module or ""), package)]
