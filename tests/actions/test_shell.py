"""The one reader of command lines: by example, against tree-sitter's grammar of bash, and on any text."""

import shlex

import pytest
import tree_sitter_bash
from hypothesis import given, settings
from hypothesis import strategies as st
from tree_sitter import Language, Parser

from citizens_agent.actions.git_line import git_line
from citizens_agent.actions.shell import parse, tokens
from citizens_agent.actions.shell.lexer import DEEPEST, MOST_PIECES, Lexer


def read(line):
    return [" ".join((each.program, *each.arguments)) for each in parse(line)]


@pytest.mark.parametrize(
    ("line", "commands"),
    [
        ("# don't forget\ngit commit -m 'fix'", ["git commit -m fix"]),
        ("echo a#b # c; d", ["echo a#b"]),
        ("sudo -u bob git push", ["git push"]),
        ("timeout -s KILL 60 pytest", ["pytest"]),
        ("CI=1 env -u HOME A=b uv run --with x python3 -m pytest -q", ["pytest -q"]),
        ("doppler run --project shop -- npx vitest", ["vitest"]),
        ("command -v git", ["command -v git"]),
        ("/bin/zsh -lc \"bash -c 'cd a && make'\"", ["cd a", "make"]),
        ("git commit -m \"$(cat <<'EOF'\nIt's (not) $done\nEOF\n)\"", ["git commit -m It's (not) $done"]),
        ("cat > a <<-EOF && ls\n\tgit push\n\tEOF\npwd", ["cat", "ls", "pwd"]),
        ("echo 'a; git push' \"b && c\" d\\;e", ["echo a; git push b && c d;e"]),
        ("make \\\n  test 2>&1 |& tee log", ["make test", "tee log"]),
        ("echo $(date) `pwd` $((1 + (2)))", ["date", "pwd", "echo $(date) `pwd` $((1 + (2)))"]),
        (
            "for f in $(ls); do if [[ -f $f && a > b ]]; then rm $f; fi; done",
            ["ls", "[[ -f $f && a > b ]]", "rm $f"],
        ),
        ("case $1 in a|b) x;; *) y;; esac; z", ["x", "y", "z"]),
        ("diff <(a) <(b)", ["a", "b", "diff <(a) <(b)"]),
        ("f() { a; }\r\nf\r\n", ["a", "f"]),
    ],
)
def test_the_commands_of_a_line(line, commands):
    assert read(line) == commands


@pytest.mark.parametrize(
    ("line", "vouched"),
    [
        ("a && b", "ab"),
        ("a; b", "b"),
        ("a && b | c", "ac"),
        ("a || b", ""),
        ("a || b && c", "c"),
        ("a && b || c", ""),
        ("a || exit 1", "a"),
        ("! a", ""),
        ("a &", ""),
        ("(a && b) && c", "abc"),
        ("if a; then b; fi", ""),
        ("set -o pipefail; a | b", "ab"),
        ("set -e; a; b", "ab"),
        ("c $(a)", "c"),
    ],
)
def test_whose_success_a_status_of_zero_shows(line, vouched):
    assert (
        "".join(each.program for each in parse(line) if each.in_status and each.program != "set") == vouched
    )


@pytest.mark.parametrize(
    "line", ["false && git commit", "true || git commit", "exit 0; git commit", "false && a && git commit"]
)
def test_a_command_that_never_runs(line):
    assert parse(line)[-1].never_runs
    assert not parse("false || git commit")[-1].never_runs


def test_redirections_operators_and_comments_are_kept():
    [first, second] = parse("a >out 2>/dev/null 2>&1 || b >> log <<< text")
    assert (first.writes, first.appends, first.hides_output) == (("out",), False, True)
    assert (second.writes, second.appends, second.stdin, second.joined_by) == (("log",), True, "text", "||")
    assert [each.kind for each in tokens("a && b > c # d")] == [
        "word",
        "operator",
        "word",
        "redirect",
        "word",
        "comment",
    ]


@pytest.mark.parametrize(
    "line",
    [
        "echo 'a",
        'echo "a',
        "echo $(a",
        "a &&",
        "a | | b",
        "(a",
        "a)",
        "if a; then b",
        "a >",
        "echo ${a:-$(git push)}",
        "(" + " (" * DEEPEST + "a" + ")" * (DEEPEST + 1),
        "a " * MOST_PIECES,
    ],
    ids=lambda line: line[:24],
)
def test_what_is_not_understood_is_not_parsed(line):
    assert parse(line) is None


@pytest.mark.parametrize(
    "body", ["digit.push('x'); " * 20_000, "\n" * 200_000, "EOFx " * 50_000], ids=["long", "blank", "near"]
)
def test_a_document_of_any_size_is_read_in_a_few_steps(body):
    line = f"cat > a.js <<'EOF'\n{body}\nEOF\nls"
    lexer = Lexer(line)
    lexer.read(0)
    assert (lexer.pieces < 20, parse(line)[0].stdin, read(line)) == (True, f"{body}\n", ["cat", "ls"])


def test_what_git_is_told():
    line = git_line(parse("git -C a -c x=y commit -qam 'Fix it' --no-verify b.py")[0])
    assert (line.verb, line.folders, line.operands, line.values("-m")) == (
        "commit",
        ("a",),
        ["b.py"],
        ["Fix it"],
    )
    assert (line.has("-a"), line.is_dry_run, git_line(parse("git push -n")[0]).is_dry_run) == (
        True,
        False,
        True,
    )


KEYWORDS = "<< $( EOF if then fi case in esac ;; for do done function time [[ ]] exit"
PIECES = [*"ab '\"\\$`(){}<>|&;#!\n=*", *KEYWORDS.split(), "sh -c ", "sudo ", "timeout ", "set -e"]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES) | st.just(" "), max_size=14).map("".join))
def test_any_text_gives_commands_or_none(line):
    assert all(isinstance(each.program, str) for each in parse(line) or ())


WORDS = st.text("ab -#;&|'\"$()<>\n", min_size=1, max_size=5).map(shlex.quote) | st.sampled_from(
    ['"a; b"', "a\\;b", "-x", "$V", "> out", "2>&1"]
)
SIMPLE = st.tuples(st.sampled_from(["git", "make", "ls"]), st.lists(WORDS, max_size=3)).map(
    lambda parts: " ".join([parts[0], *parts[1]])
)
SHAPES = ["{} && {}", "{} || {}", "{}; {}", "{} | {}", "{} # it's\n{}", "( {} ) && {}", "if {}; then {}; fi",
          'echo "$( {} )"; {}', "for x in a; do {}; done; {}"]  # fmt: skip
LINES = st.recursive(
    SIMPLE, lambda inner: st.builds(str.format, st.sampled_from(SHAPES), inner, inner), max_leaves=5
)


def names_in(node):
    own = [node.text.decode()] if node.type == "command_name" else []
    return own + [name for child in node.children for name in names_in(child)]


@settings(max_examples=150)
@given(LINES)
def test_it_finds_the_programs_that_tree_sitter_finds(line):
    tree = Parser(Language(tree_sitter_bash.language())).parse(line.encode()).root_node
    found = sorted(each.program for each in parse(line) if each.program)
    assert tree.has_error or found == sorted(names_in(tree))


@given(LINES)
def test_a_comment_changes_no_command(line):
    assert read(f"# don't && git push\n{line} # it's \"done") == read(line)
