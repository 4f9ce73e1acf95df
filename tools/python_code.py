"""What a cell of Python holds, without running it."""

import ast
import symtable


def statements(code: str) -> list[ast.stmt]:
    """Return its top-level statements, less IPython's magics, or none if it is not Python."""
    lines = ("" if line.startswith(("%", "!")) else line for line in code.split("\n"))
    try:
        return ast.parse("\n".join(lines)).body
    except SyntaxError:
        return []


def bound_names(code: str, imported: bool = True) -> set[str]:
    """Return the global names that it assigns, defines or imports."""
    source = "\n".join(map(ast.unparse, statements(code)))
    symbols = symtable.symtable(source, "cell", "exec").get_symbols()
    return {s.get_name() for s in symbols if s.is_assigned() or (imported and s.is_imported())}


def used_names(code: str) -> set[str]:
    nodes = (node for statement in statements(code) for node in ast.walk(statement))
    return {node.id for node in nodes if isinstance(node, ast.Name)}
