"""A command line as words, operators, redirections and comments, by the rules of bash."""

import re

WORD, OPERATOR, REDIRECT, COMMENT = "word", "operator", "redirect", "comment"
MOST_PIECES, DEEPEST = 20_000, 24  # a here-document or a plain quotation is one piece, however long

_NEXT = re.compile(
    r"(?:[ \t\r]|\\\n)*+(?:"
    r"(?P<redirect>\d{0,2}(?:<<<|<<-?|>>|[<>]&|>\||<>|[<>](?!\())|&>>?)"
    r"""|(?P<word>[^ \t\r\n'"\\$`|&;()<>#*?]++)(?![^ \t\r\n|&;)<>])"""
    r"|(?P<operator>&&|\|[|&]?|;;&?|;&|[;&)\n]|\((?!\())"
    r"|(?P<comment>#[^\n]*+))?"
)
_BARE = re.compile(r"""[^ \t\r\n'"\\$`|&;()<>]++""")
_QUOTED = re.compile(r'[^"\\$`]++')
_IN_BRACKETS = re.compile(r"""[^(){}'"\\]*+(?:'[^']*+'|"(?:[^"\\]|\\.)*+"|\\.|([(){}]))""", re.DOTALL)
_CLOSED_BY = {mark: re.compile(rf"((?:[^{mark}\\]++|\\.)*+){mark}", re.DOTALL) for mark in "`'"}


class NotParsedError(Exception):
    """The line is broken, too large, or uses what is not read here."""


class ShellToken:
    """`text` is as it was typed. `value` is a word without its quoting, or a here-document's body."""

    __slots__ = ("expands", "inner", "kind", "text", "value")

    def __init__(self, kind: str, text: str) -> None:
        self.kind, self.text, self.value = kind, text, text
        self.expands = False  # the shell will put something else for a part of it
        self.inner: tuple[list[ShellToken], ...] = ()  # the lines that it substitutes


def tokens(line: str) -> list[ShellToken] | None:
    """The tokens of a line, or None if it is not parsed."""
    try:
        return Lexer(line).read(0)
    except NotParsedError:
        return None


class Lexer:
    def __init__(self, line: str, pieces: int = 0) -> None:
        self._line, self._at = line, 0
        self.pieces = pieces

    def read(self, depth: int, closes: bool = False) -> list[ShellToken]:
        """Reads to the end, or with `closes` to the bracket that ends a substitution."""
        found: list[ShellToken] = []
        documents: list[int] = []  # the places in `found` of those whose body starts on the next line
        brackets = 0
        while token := self._token(depth, closes):
            if token.kind == OPERATOR:
                brackets += (token.text == "(") - (token.text == ")")
                if closes and brackets < 0:
                    return found
                if token.text == "\n":
                    self._read_documents(found, documents, closes)
            elif token.kind == REDIRECT and token.text.lstrip("0123456789") in ("<<", "<<-"):
                token.value = ""
                documents.append(len(found))
            found.append(token)
        return found

    def _count(self, depth: int) -> None:
        self.pieces += 1
        if self.pieces > MOST_PIECES or depth > DEEPEST:
            raise NotParsedError

    def _token(self, depth: int, closes: bool) -> ShellToken | None:
        self._count(depth)
        match = _NEXT.match(self._line, self._at)
        assert match  # each part of the pattern is optional
        self._at = match.end()
        if kind := match.lastgroup:
            return ShellToken(kind, match[kind])
        if self._at < len(self._line):
            return self._word(depth)
        if closes:
            raise NotParsedError
        return None

    def _word(self, depth: int) -> ShellToken:
        line, start, token, parts = self._line, self._at, ShellToken(WORD, ""), []
        while self._at < len(line):
            self._count(depth)
            mark = line[self._at]
            if bare := _BARE.match(line, self._at):
                token.expands |= "*" in bare[0] or "?" in bare[0]
                parts.append(self._take(bare.end()))
            elif mark == "'":
                parts.append(self._take(line.find("'", self._at + 1) + 1)[1:-1])
            elif mark == '"':
                parts.append(self._double_quoted(token, depth))
            elif mark == "\\":
                parts.append(self._take(self._at + 2)[1:].strip("\n"))
            elif line.startswith("$'", self._at):
                parts.append(self._closed_by("'", 2).replace("\\n", "\n").replace("\\'", "'"))
            elif mark in "$`" or (self._at == start and mark in "<>"):
                parts.append(self._expansion(token, depth))
            elif mark == "(" and (self._at == start or line[self._at - 1] in "=@!+*?"):
                parts.append(self._bracketed(self._at))  # arithmetic, an array or a pattern
            else:
                break
        token.text, token.value = line[start : self._at], "".join(parts)
        return token

    def _take(self, end: int) -> str:
        if end <= self._at:  # what should close it was not found
            raise NotParsedError
        start, self._at = self._at, min(end, len(self._line))
        return self._line[start:end]

    def _double_quoted(self, token: ShellToken, depth: int) -> str:
        line, parts = self._line, []
        self._at += 1
        while (mark := line[self._at : self._at + 1]) != '"':
            self._count(depth)
            if plain := _QUOTED.match(line, self._at):
                parts.append(self._take(plain.end()))
            elif mark == "\\":
                pair = self._take(self._at + 2)
                parts.append(pair[1:].strip("\n") if pair[1:] in '"\\$`\n' else pair)
            elif mark:
                parts.append(self._expansion(token, depth))
            else:
                raise NotParsedError
        self._at += 1
        return "".join(parts)

    def _expansion(self, token: ShellToken, depth: int) -> str:
        """Its value is not known, so it stands as it was typed. `$(cat <<EOF …)` stands for the document."""
        line, start = self._line, self._at
        if line[start] == "`":
            lexer = Lexer(self._closed_by("`", 1).replace("\\`", "`"), self.pieces)
            token.inner += (lexer.read(depth + 1),)
            self.pieces = lexer.pieces
        elif line.startswith(("$((", "${"), start):
            self._bracketed(start + 1)
        elif line.startswith("(", start + 1):
            self._at += 2
            inner = self.read(depth + 1, closes=True)
            texts = [each.text for each in inner[:6] if each.text != "\n"]
            if line[start] == "$" and len(texts) == 3 and texts[:2] in (["cat", "<<"], ["cat", "<<-"]):
                return next(each.value for each in inner if each.kind == REDIRECT).rstrip("\n")
            token.inner += (inner,)
        else:
            self._at += 1
        token.expands = True
        return line[start : self._at]

    def _closed_by(self, mark: str, opening: int) -> str:
        if not (match := _CLOSED_BY[mark].match(self._line, self._at + opening)):
            raise NotParsedError
        self._at = match.end()
        return match[1]

    def _bracketed(self, start: int) -> str:
        """Skips to the matching bracket. A command that is hidden inside leaves the line not parsed."""
        at, level = start, 0
        while match := _IN_BRACKETS.match(self._line, at):
            self._count(0)
            at = match.end()
            level += (match[1] in ("(", "{")) - (match[1] in (")", "}"))
            if not level:
                inside = self._line[start:at]
                if "`" in inside or "$(" in inside.replace("$((", ""):
                    break
                return self._take(at)
        raise NotParsedError

    def _read_documents(self, found: list[ShellToken], documents: list[int], closes: bool) -> None:
        for place in documents:
            if place + 1 == len(found) or found[place + 1].kind != WORD:
                raise NotParsedError
            found[place].value = self._document(found[place + 1].value, "-" in found[place].text, closes)
        documents.clear()

    def _document(self, ending: str, indented: bool, closes: bool) -> str:
        """As in bash, one that is never ended takes the rest of the line."""
        line, start = self._line, self._at
        at = start
        while (hit := line.find(ending, at)) >= 0:
            self._count(0)
            first, last = line.rfind("\n", 0, hit) + 1, line.find("\n", hit)
            at = (len(line) if last < 0 else last) + 1
            row = line[first : at - 1].rstrip("\r")
            row = row.lstrip("\t") if indented else row
            if row == ending or (closes and row.startswith(f"{ending})")):
                self._at = min(at, len(line)) if row == ending else hit + len(ending)
                return line[start:first]
        self._at = len(line)
        return line[start:]
