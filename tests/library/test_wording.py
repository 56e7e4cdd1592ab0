"""Whatever the server says is a whole message, which translators can find."""

import ast
import functools
import re
import string

import pytest

from tests.support.languages import SOURCE, is_english_only, marked_texts

TEXTS = {"Message": 1, "Plural": 2}
# A word in a compound, such as "parlour-deck", is a program's and not English.
WORD = re.compile(r"(?<![\w-])([A-Za-z]{2,}|a)(?![\w-])")
PLAIN_CALLS = ("str", "format", "join", "say")
# It passes on each error's text, which is checked where it is written.
ERRORS = SOURCE / "parlour/core/errors.py"
STYLE = re.compile(r"\+?,?(\.\d[f%])?")


@functools.cache
def modules():
    paths = sorted(SOURCE.rglob("*.py"))
    return {path: ast.parse(path.read_text("utf-8")) for path in paths}


def name_of(node):
    return getattr(node, "id", None) or getattr(node, "attr", None)


@functools.cache
def error_parameters():
    """Return the parameters of each error that takes a message."""
    classes = {
        node.name: node
        for tree in modules().values()
        for node in tree.body
        if isinstance(node, ast.ClassDef)
    }

    def lineage(name):
        if name in classes:
            yield classes[name]
            for base in {name_of(base) for base in classes[name].bases}:
                yield from lineage(base) if base != name else ()

    parameters = {}
    for name in classes:
        if "Explained" in (each.name for each in lineage(name)):
            taken = next(
                method.args
                for each in lineage(name)
                for method in each.body
                if getattr(method, "name", "") == "__init__"
            )
            _, *ordered = (a.arg for a in (*taken.posonlyargs, *taken.args))
            if "message" in ordered:
                keywords = {argument.arg for argument in taken.args}
                parameters[name] = ordered.index("message"), keywords
    return parameters


def as_message(call):
    """Return the `Message` that an error makes of its text, or else `call`."""
    if name_of(call.func) not in error_parameters():
        return call
    place, own = error_parameters()[name_of(call.func)]
    match call.args[place:]:
        case [ast.Constant(str()) as text, *_]:
            values = [each for each in call.keywords if each.arg not in own]
            message = ast.Call(ast.Name("Message"), [text], values)
            return ast.copy_location(message, call)
    return call


def calls(scope, outer):
    """Yield each call, and all that the names around it are assigned."""
    names, inner, found = {}, [], []
    waiting = list(ast.iter_child_nodes(scope))
    while waiting:
        match node := waiting.pop():
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                inner.append(node)
                continue
            case ast.Call():
                found.append(as_message(node))
            case (
                ast.Assign([ast.Name(name)], value)
                | ast.AnnAssign(ast.Name(name), _, value)
                | ast.arg(name, value)
            ):
                names[name] = [*names.get(name, ()), value]
        waiting.extend(ast.iter_child_nodes(node))
    visible = outer | names
    yield from ((call, visible) for call in found)
    for each in inner:
        yield from calls(each, visible)


def sources(node, names):
    """Yield the expressions from which a value may come."""
    match node:
        case ast.Name(name) if name in names:
            others = {key: names[key] for key in names.keys() - {name}}
            parts, names = names[name], others
        case ast.IfExp(_, one, other) | ast.BinOp(one, ast.Add(), other):
            parts = [one, other]
        case ast.BoolOp(_, parts) | ast.Subscript(ast.Dict(_, parts)):
            pass
        case ast.JoinedStr(parts):
            yield node
        case _:
            parts = []
            yield node
    for part in parts:
        yield from sources(part, names)


def is_plain_text(node):
    match node:
        case ast.Constant(str()) | ast.JoinedStr() | ast.Name("str"):
            return True
        case ast.Call(function):
            return name_of(function) in PLAIN_CALLS
    return False


def is_english(node):
    match node:
        case ast.Constant(str(text)):
            return bool(WORD.search(text))
        case ast.Call(ast.Name("str"), [part]) | ast.FormattedValue(part):
            return name_of(part) in ("error", "message")
    return False


def written_out(call):
    """Return a message's texts, or None unless they are all in the call."""
    texts = [getattr(each, "value", None) for each in call.args]
    is_whole = len(texts) == TEXTS[name_of(call.func)]
    return texts if is_whole and all(type(t) is str for t in texts) else None


def message_faults(call, names, is_translated):
    if not (texts := written_out(call)):
        yield "the text is not written out"
        return
    parts = [p for text in texts for p in string.Formatter().parse(text)]
    shown = {name for _, name, _, _ in parts if name is not None}
    # A count may only choose the form.
    unshown = {"count"} if len(texts) > 1 else set()
    if {each.arg for each in call.keywords} != shown | unshown:
        yield "the values differ from the placeholders"
    if any(
        cast or not STYLE.fullmatch(style or "") for *_, style, cast in parts
    ):
        yield "a format is not a number's"
    for each in call.keywords if is_translated else ():
        if any(map(is_english, sources(each.value, names))):
            yield f"the value {each.arg} is English"


def faults(tree, is_translated=True):
    """Yield the line and the kind of each fault in a module's wording."""
    for call, names in calls(tree, {}):
        name = name_of(call.func)
        if name in TEXTS:
            for fault in message_faults(call, names, is_translated):
                yield call.lineno, fault
        elif is_translated and name in error_parameters():
            given = [k.value for k in call.keywords if k.arg == "message"]
            place, _ = error_parameters()[name]
            given += call.args[place:][:1]
            if any(is_plain_text(s) for g in given for s in sources(g, names)):
                yield call.lineno, "the error is plain text"


def test_every_message_is_whole_and_every_error_has_one():
    found = [
        f"{path.relative_to(SOURCE)}:{line}: {fault}"
        for path, tree in modules().items()
        if path != ERRORS
        for line, fault in sorted(faults(tree, not is_english_only(path)))
    ]
    assert not found, "\n".join(found)


def test_babel_finds_every_message_and_nothing_else():
    written = {
        tuple(texts) if len(texts) > 1 else texts[0]
        for path, tree in modules().items()
        if not is_english_only(path)
        for call, _ in calls(tree, {})
        if name_of(call.func) in TEXTS and (texts := written_out(call))
    }
    assert written == marked_texts()


def test_only_a_plural_s_count_stands_before_a_plural_noun():
    counting = re.compile(
        r"\{(?!count)[^}]+\} (\w+ )?(cards|cells|characters|decks|digits|moves"
        r"|pairs|pictures|\w*pixels|players|points|seats|tiles|turns)\b"
    )
    texts = [t if isinstance(t, str) else t[1] for t in marked_texts()]
    assert [text for text in texts if counting.search(text)] == []


@pytest.mark.parametrize(
    ("code", "fault"),
    [
        ('Message(f"No {x}.")', "not written out"),
        ("Message(TEXT)", "not written out"),
        ('Plural("{count} go", many, count=n)', "not written out"),
        ('Message("No {x}.")', "values differ"),
        ('Message("No.", x=x)', "values differ"),
        ('Message("No {x}.", **values)', "values differ"),
        ('Message("No {x.y}.", x=x)', "values differ"),
        ('Message("No {x!r}.", x=x)', "not a number's"),
        ('Message("No {x:>5}.", x=x)', "not a number's"),
        ('Message("No {x}.", x="row")', "x is English"),
        ('x = "a" if y else z\nMessage("No {x}.", x=x)', "x is English"),
        ('Message("No {x}.", x=f"{n} tiles")', "x is English"),
        ('Message("Line 1: {x}", x=str(error))', "x is English"),
        ('BadInput("No {x}.")', "values differ"),
        ('IllegalMove("code", "No {cell}.", cell=x)', "values differ"),
        ('NotFound("no_table", "No {x}.", x="row")', "x is English"),
        ('BadInput("No." if x else "Yes.")', "plain text"),
        ('errors.NotFound("no_table", f"No {x}.")', "plain text"),
        ('IllegalMove("code", message="No.")', "plain text"),
        ("BadFile(str(error))", "plain text"),
        ('NO = "No."\ndef f(): raise StoreError(NO)', "plain text"),
        ("def f(why: str): return BadInput(why)", "plain text"),
    ],
)
def test_each_kind_of_fault_is_found(code, fault):
    [(_, found)] = faults(ast.parse(code))
    assert fault in found
