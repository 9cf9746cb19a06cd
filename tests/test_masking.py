import pytest

from citizens_agent.support.masking import HIDDEN, is_secret_name, mask, mask_data, private_values

# Tokens are built from parts, so that no scanner takes this file for a leak.
TAIL = "a1B2c3D4e5F6g7H8i9J0"


@pytest.mark.parametrize(
    ("around", "secret"),
    [
        ("git push https://x-access-token:{}@github.com/a/b", "hunter2"),
        ("postgresql://clerk:{}@db:5432/office", "p@ss:w0rd"),
        ("https://{}@github.com/a/b", TAIL),
        ("Use {}.", "ghp_" + TAIL),
        ("with {} set", "sk-" + "proj-" + TAIL),
        ("{}", "AKIA" + "ABCDEFGH12345678"),
        ("jwt {}", f"eyJ{TAIL}.{TAIL}.{TAIL}"),
        ("https://hooks.slack.com/services/{}", f"T00/B00/{TAIL}"),
        ("-----BEGIN RSA PRIVATE " + "KEY-----{}-----END RSA PRIVATE KEY-----", "\nMIIE\nabc\n"),
        ("curl -H 'Authorization: Basic {}' x", "dXNlcjpwYXNz"),
        ("curl -u admin:{} x", "letmein"),
        ("login(user='ana', password='{}')", "correct horse"),
        ("login(password='{}')", "Tr(ub4dor"),
        ('{{"newPassword": "{}", "n": 1}}', 'a\\"b'),
        ('"{{\\"apiKey\\": \\"{}\\"}}"', "abc"),
        ("PGPASSWORD={} psql", "letmein"),
        ("https://x.org/a?access_token={}&page=2", "abc"),
        ("deploy --api-key {} --yes", "letmein"),
        ("I have reset your password to {}.", "Tr0ub4dor&3"),
        ("**Password:** `{}`", "Tr0ub4dor"),
        ("Su contraseña es {}", "Tr0ub4dor"),
        ("Your PIN is {}.", "4821"),
        ("I charged card {}.", "4111111111111111"),
        ("card {}, thanks", "5555 5555 5555 4444"),
        ("amex {}", "3782-822463-10005"),
    ],
)
def test_a_secret_is_hidden_and_the_rest_is_kept(around, secret):
    assert mask(around.format(secret)) == around.format(HIDDEN)
    assert mask(around.format(HIDDEN)) == around.format(HIDDEN)


@pytest.mark.parametrize(
    "text",
    [
        "I have reset your password to the default, and the token is valid.",
        "max_tokens=1000 PWD=/srv spin=3",
        "token = read_token(path); token=os.environ['T']",
        "GITHUB_TOKEN=$TOKEN run --password <yours> --token ${{ secrets.T }}",
        "Order 4111111111111112 of 20261231055700 costs 0.4111111111111111",
        "Refunded to credit_card_9513926 and gift card 7245904.",
        "ssh://git@github.com/a/b and http://localhost:8080/@me",
        "commit 4d241db5494790336ff7e9c42ad33aab8b3aa111 on task-runner-for-the-long-night",
        "The token: `auth/token2.go` has it",
        "2 passed, password: required",
    ],
)
def test_a_text_without_a_secret_is_unchanged(text):
    assert mask(text) == text


def test_a_name_is_known_however_its_words_are_joined():
    secret = ["newPassword", "accessToken", "passwd", "X-API-Key", "APIKey", "client_secret", "cardCvv"]
    plain = ["max_tokens", "key", "secretary", "shipping", "token_count", "spin", ""]
    assert [name for name in secret + plain if is_secret_name(name)] == secret


def test_private_values_are_hidden_also_when_regrouped_or_cut():
    assert mask("Account 12 3456 78, code 42 of 1425", ["12345678", "42"]) == (
        "Account [hidden], code [hidden] of 1425"
    )
    text = "I set it to open. sesame now. Done."
    assert mask(text, ["open. sesame"], 0, 17) == "I set it to [hidden]"
    assert mask(text, ["open. sesame", "sesame"], 18, 29) == "[hidden] now."


def test_data_is_masked_at_any_depth_and_may_hold_itself():
    data = {"user": {"pin": 4821, "iban": ["ES91 21"]}, "note": "ES91 21 is hers", "n": 4111111111111111}
    assert private_values(data, {"iban"}) == {"4821", "ES91 21"}
    assert mask_data(data, {"iban"}) == {
        "user": {"pin": HIDDEN, "iban": [HIDDEN]},
        "note": "[hidden] is hers",
        "n": HIDDEN,
    }
    data["self"] = data
    assert "4821" not in str(mask_data(data))


@pytest.mark.parametrize(
    "unit", ["token=$(", "token:", "token='", "://a:", "eyJ-", "sk-", "1234 ", "pin ", "bearer ", "a"]
)
def test_a_text_that_repeats_the_start_of_a_secret_is_read_to_its_end(unit):
    """With a pattern that goes back over the text, this would take minutes."""
    assert mask(unit * 10_000 + "\n\ncard 4111111111111111").endswith(f"card {HIDDEN}")
