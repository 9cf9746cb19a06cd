"""Hiding what must not be kept or sent: secrets known by their name or shape, and values that are private.

A hook masks each command that it notes, so this imports only `re`, and compiles a pattern when a text first
needs it. Every pattern starts at the edge of a word and never goes back over it, so the time is linear.
"""

import re
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import lru_cache

HIDDEN = "[hidden]"

_Span = tuple[int, int]

_DEEPEST = 50  # what lies deeper in a value is hidden whole
_SHORT = 6  # a private value shorter than this is hidden only as a word of its own

# How the name of a secret ends, in small letters and with nothing between its words.
_SECRET_ENDS = (
    *("password", "passwords", "passwd", "passphrase", "passcode", "contraseña", "contrasena"),
    *("secret", "token", "credential", "credentials", "authorization", "cookie"),
    *("apikey", "accesskey", "secretkey", "privatekey", "signingkey", "encryptionkey", "accountkey"),
    *("cardnumber", "creditcard", "securitycode", "passwordhash", "passwordconfirmation"),
)
# These end other words too, as in "spin", so they count only as a word of their own.
_SECRET_WORDS = ("pwd", "pin", "otp", "cvv", "cvc", "ssn")
_HINTS = ("pass", "contrase", "secret", "token", "credential", "authoriz", "cookie", "key", "card", "securit")

_ANY_SIGN = r"[\s:=/]|\d{4}-\d{4}|[\w.-]{14}"  # most ids have none, and are let through at once
_TOKEN = r"""(?x) (?<![\w-]) (?:
      (?: gh[pousr]_ | github_pat_ | npm_ | hf_ | whsec_ | [sr]k_(?:live|test)_ | shp(?:at|ss)_ ) \w{16,}+
    | (?: glpat- | xox[a-z]- | xapp- | pypi-Ag | AIza | ya29\. | SG\.[\w-]{16,32}\. ) [\w-]{16,}+
    | sk- (?=[\w-]{0,60}[0-9A-Z]) [\w-]{16,}+
    | (?: AKIA | ASIA ) [0-9A-Z]{16} \b
    | eyJ [\w-]{8,}+ \. [\w-]{8,}+ \. [\w-]*+
)"""
_TOKEN_HINTS = ("_", "-", "aiza", "akia", "asia", "eyj", "ya29.", "sg.")

# Each shape with the texts of which one must be there, in small letters. The last group is the secret.
_SHAPES = (
    (_TOKEN_HINTS, _TOKEN),
    (("private key",), r"(?s)-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----(.*?)(?=-----END |\Z)"),
    (("://",), r"""://[^\s/:@"']*+:(?![$<{*]|\d+[/?#])([^\s/"']{1,512})@"""),
    (("://",), r"://([\w.~%+-]{20,}+)@"),
    (("hooks",), r"(?:hooks\.slack\.com/\w+|discord(?:app)?\.com/api/webhooks)/([\w/-]{16,}+)"),
    (("bearer ",), r"(?i)\bbearer (?=[\w.~+/-]{0,60}\d)([\w.~+/-]{8,}+=*)"),
    (("authorization",), r"""(?i)authorization["']?[:=] ?["']?(?:basic|bearer|token) ([\w.~+/-]++=*)"""),
    (("curl ",), r"""\s(?:-u|--user)[ =]["']?[\w.@-]++:(?![$<{])([^\s"']++)"""),
)
_NAME = r"""(?x) (?<![\w-]) (?P<name>[\w-]++) (?:
    (?P<sign> \\?["'`*]{0,2} [ \t]{0,8} (?: := | => | =(?!=) | :(?!:) ) (?:\*\*(?=\ ))? [ \t]{0,8} )
    | \  (?: (?: (?:has\ been|was|is)\ (?:re)?set\ to | is\ now | to | is | es | a ) :? \  )?
)"""
_VALUE = r"""(?x) \\" (?P<a>[^"\\\n]{1,4096}+) \\" | " (?P<b>(?:[^"\\\n]|\\.){1,4096}+) "
    | ' (?P<c>(?:[^'\\\n]|\\.){1,4096}+) ' | ` (?P<d>[^`\n]{1,4096}+) `
    | (?:\*\*|["'])? (?P<bare>(?:[^\s"'`&,;]|&(?![\w-]{0,40}[=&]|\s)){1,4096}+)"""
# A variable, a blank to fill in, or a word of a programming language stands where a secret would.
_STAND_IN = r"(?i)\$[{(]|(?-i:\$[A-Z_][A-Z_\d]*$)|[<{\[(…]|(?:\*+|\.+|true|false|null|none|nil|bearer|basic)$"
_CODE = r"[A-Za-z_][A-Za-z_.]*+[(\[]"
_UNLIKE_A_WORD = r"(?!v?\d+\.\d|.*(?:/|=.|\.[a-z]{1,4}(?::\d+)?$))(?=.*\d)(?:\d{3,}$|(?=.*[^\W\d]).{6})"
_DIGITS = r"(?<![\w.-])(?:\d{13,19}|\d{4}([ -])(?:\d{4}\1\d{4}\1\d{4}|\d{6}\1\d{4,5}))(?!\w|[.-]\d)"
_CARD = r"4\d{15}(?:\d{3})?|(?:5[1-5]|2[2-7]|6[0245]|35)\d{14}|3[47]\d{13}|3[068]\d{12}"


def is_secret_name(name: str) -> bool:
    """Whether a parameter, key or variable with this name holds a secret, however its words are joined."""
    return _ends_secretly(name[-64:])


@lru_cache(maxsize=1024)
def _ends_secretly(name: str) -> bool:
    words = name_words(name)
    return bool(words) and ("".join(words).endswith(_SECRET_ENDS) or words[-1] in _SECRET_WORDS)


def name_words(name: str) -> list[str]:
    """The words of `newPassword`, `new_password` or `NEW-PASSWORD2`, in small letters."""
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


def mask(text: str, private: Iterable[str] = (), start: int = 0, end: int | None = None) -> str:
    """The text with each secret and each private value hidden.

    With `start` and `end` it gives only that part, in which a secret that the cut goes through is hidden too.
    """
    end = len(text) if end is None else end
    parts: list[str] = []
    place = start
    for first, last in sorted((*_secrets(text), *_occurrences(text, private))):
        if first < end and last > place:
            if first > place or not parts:
                parts += [text[place : max(first, place)], HIDDEN]
            place = last
    return "".join([*parts, text[place:end]])


def private_values(data: object, names: Container[str] = ()) -> set[str]:
    """The texts and numbers that lie under a secret's name, or under one of `names`, at any depth."""
    found: set[str] = set()
    seen: set[tuple[int, bool]] = set()
    waiting = [(data, False)]
    while waiting:
        value, is_private = waiting.pop()
        if not isinstance(value, Mapping | list | tuple):
            if is_private and _can_be_secret(value):
                found.add(str(value))
        elif (id(value), is_private) not in seen:
            seen.add((id(value), is_private))
            pairs = value.items() if isinstance(value, Mapping) else (("", item) for item in value)
            waiting += ((item, is_private or _is_named(key, names)) for key, item in pairs)
    return found


def secrets_in(data: object) -> set[str]:
    """The secrets that the texts of JSON-like data show, but for those that could be ordinary words."""
    if isinstance(data, str):
        found = (data[first:last] for first, last in _secrets(data))
        return {secret for secret in found if re.match(_UNLIKE_A_WORD, secret[:200])}
    items = data.values() if isinstance(data, Mapping) else data if isinstance(data, list | tuple) else ()
    return {secret for item in items for secret in secrets_in(item)}


def holds_secret(value: object) -> bool:
    """Whether this text or number is a secret by its shape, or has one in it."""
    if type(value) is int:
        return 10**12 < value < 10**19 and _is_card(str(value))
    return isinstance(value, str) and bool(re.search(_ANY_SIGN, value)) and any(_secrets(value))


def mask_data(data: object, names: Container[str] = (), private: Iterable[str] = ()) -> object:
    """A copy of JSON-like data with `mask` applied throughout, and with nothing under a private name."""
    values = {*private, *private_values(data, names)}

    def masked(value: object, depth: int, is_private: bool) -> object:
        if depth > _DEEPEST or (is_private and _can_be_secret(value)):
            return HIDDEN
        if isinstance(value, Mapping):
            return {
                mask(key) if isinstance(key, str) else key: masked(
                    item, depth + 1, is_private or _is_named(key, names)
                )
                for key, item in value.items()
            }
        if isinstance(value, list | tuple):
            return [masked(item, depth + 1, is_private) for item in value]
        if isinstance(value, str):
            return mask(value, values)
        return HIDDEN if holds_secret(value) else value

    return masked(data, 0, False)


def _is_named(key: object, names: Container[str]) -> bool:
    return isinstance(key, str) and bool(key) and (key in names or is_secret_name(key))


def _can_be_secret(value: object) -> bool:
    return not (value is None or isinstance(value, bool | Mapping | list | tuple) or value == "")


def _secrets(text: str) -> Iterator[_Span]:
    if not re.search(_ANY_SIGN, text):
        return
    small = text.lower()
    for hints, shape in _SHAPES:
        if any(hint in small for hint in hints):
            yield from (found.span(found.lastindex or 0) for found in re.finditer(shape, text))
    if any(hint in small for hint in (*_HINTS, *_SECRET_WORDS)):
        yield from _named_secrets(text)
    yield from (found.span() for found in re.finditer(_DIGITS, text) if _is_card(found[0]))


def _named_secrets(text: str) -> Iterator[_Span]:
    """The values in `password=…`, `"apiKey": "…"`, `--token …` and "your password is …"."""
    values, read_to = re.compile(_VALUE), 0
    for named in re.finditer(_NAME, text):
        name, sign = named["name"], named["sign"] or ""
        if named.end() < read_to or not is_secret_name(name) or name in ("PWD", "OLDPWD"):
            continue
        if not (found := values.match(text, named.end())):
            continue
        kind = found.lastgroup or ""
        value = found[kind].rstrip(".:)]}*") if kind == "bare" else found[kind]
        is_given = sign == "=" or name.startswith("--") or (bool(sign) and kind in ("a", "b", "c"))
        is_code = kind == "bare" and re.match(_CODE, value)
        if not is_code and _is_secret_value(value[:200], is_given=is_given):
            read_to = found.end()
            yield found.start(kind), found.start(kind) + len(value)
        elif len(value) > 200:
            read_to = found.start(kind) + len(value) - 200


def _is_secret_value(value: str, *, is_given: bool) -> bool:
    """In a sentence the name is followed by ordinary words too, so there the value must be unlike one."""
    if not value or value.startswith("--") or re.match(_STAND_IN, value):
        return False
    return is_given or (" " not in value and bool(re.match(_UNLIKE_A_WORD, value)))


def _is_card(number: str) -> bool:
    """Whether it starts as an issuer's numbers do, and its check digit is right."""
    digits = number.replace(" ", "").replace("-", "")
    doubled = (sum(divmod(int(digit) * (1 + place % 2), 10)) for place, digit in enumerate(reversed(digits)))
    return bool(re.fullmatch(_CARD, digits)) and sum(doubled) % 10 == 0


def _occurrences(text: str, private: Iterable[str]) -> Iterator[_Span]:
    small = ""
    for value in filter(None, (each.strip() for each in private)):
        digits = value.replace(" ", "").replace("-", "") if len(value) < 40 else ""
        if len(digits) >= _SHORT and digits.isdecimal():  # a reply may group a number in its own way
            yield from (found.span() for found in re.finditer("[ -]?".join(digits), text))
            continue
        searched, wanted = text, value
        if len(value) >= _SHORT:  # a reply may also write an address or a name with other capitals
            small = small or _in_small_letters(text)
            searched, wanted = small, _in_small_letters(value)
        first = searched.find(wanted)
        while first >= 0:
            last = first + len(value)
            if len(value) >= _SHORT or not (
                text[first - 1 : first].isalnum() or text[last : last + 1].isalnum()
            ):
                yield first, last
            first = searched.find(wanted, last)


def _in_small_letters(text: str) -> str:
    """Each letter keeps its place, and has one form wherever it stands."""
    return text.replace("İ", "i").lower().replace("ς", "\N{GREEK SMALL LETTER SIGMA}")
