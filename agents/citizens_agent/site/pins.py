"""The runtime that the site hosts, the page's libraries and its bundling tools, each by address and hash."""

from citizens_agent.site.fetch import Pin, npm

# 314.0.8 no longer avoids WebAssembly GC on iOS, where it crashes iOS 18. e2e/test_patches.py guards this.
PYODIDE = npm(
    "pyodide",
    "314.0.7",
    "sha512-0YvXxEhfEdpLfb/XkM2BFAeMROq0iMUX2bzzH9pOttyMcWkwq+HbE5uyuGD82LN7y2q+SNvi/6V5JEsOlD2R1A==",
)
PYSCRIPT = npm(
    "@pyscript/core",
    "0.7.31",
    "sha512-GqM1aonc1N4RTkNZ1zJ8jJk8+i2cqeztZslPsAiQtn+wHHkUX9Z1FgIg4HjCvhBylB68UKmbTVTzOobpgPIMVQ==",
)
ROLLUP = npm(
    "@rollup/wasm-node",
    "4.69.3",
    "sha512-brTp2QxLLpirO2mh9XbQ0at6qmOFz9rCOradnpuMahxUhJi0pU7tJy+oPdBNLeJNGG/HBcvhBtvnOrgfsI+l7w==",
)
TERSER = npm(
    "terser",
    "5.51.4",
    "sha512-VPi1CkDvCWLGUVIToctNBG+NdHbSXwOPjHJnQ3pdB0XknaldnI76wSkAFOGxV2ZdkzOP5d6gpQ5c58XvDghRvw==",
)
PREACT = {
    "preact": npm(
        "preact",
        "11.3.0",
        "sha512-wVrk8JgYg6prRFvdGssPI+ZDFNKc5sAlihtovQ/9ZiLYgqctQMGCzlXuPUeYuAO7WwjTPLhvsrD+xMrHZqdKfg==",
    ),
    "@preact/signals": npm(
        "@preact/signals",
        "2.12.0",
        "sha512-7WhK67IFwHdzpKZftNpzRZWMXq27+sJoP7MtlepdZAMB6UW2U2hQc7mJ5RbtbJem5zzd5EM4+MA/S7Nmu8iQig==",
    ),
    "@preact/signals-core": npm(
        "@preact/signals-core",
        "1.15.0",
        "sha512-iYhZ8rLdxFjzrBhQol4fKeSgYUJzjVEqeYeIJdT6EbcFSOpbMtA6org/SdJ2mBxVqvRJVdRD67SH+kKGpNTlMg==",
    ),
}
CODEMIRROR = {
    "@codemirror/autocomplete": npm(
        "@codemirror/autocomplete",
        "6.20.4",
        "sha512-yF8RhOf2SXlg00+qtupzLhrglcas61boqaONiNcbPIebHCpJocpqTBA6dyrtUrQO47hqyTdeob/3XnYilT7TaQ==",
    ),
    "@codemirror/commands": npm(
        "@codemirror/commands",
        "6.11.2",
        "sha512-NbH6Q9lmcXvf9s5/mMJIwL2Hjl2NEdsN/dDlezGnaFOQgNZ59dT7ndKUf21/PIjJacD/Ti2Ifi4TsBkO6WHvsg==",
    ),
    "@codemirror/lang-json": npm(
        "@codemirror/lang-json",
        "6.0.2",
        "sha512-x2OtO+AvwEHrEwR0FyyPtfDUiloG3rnVTSZV1W8UteaLL8/MajQd8DpvUb2YVzC+/T18aSDv0H9mu+xw0EStoQ==",
    ),
    "@codemirror/lang-python": npm(
        "@codemirror/lang-python",
        "6.2.1",
        "sha512-IRjC8RUBhn9mGR9ywecNhB51yePWCGgvHfY1lWN/Mrp3cKuHr0isDKia+9HnvhiWNnMpbGhWrkhuWOc09exRyw==",
    ),
    "@codemirror/language": npm(
        "@codemirror/language",
        "6.13.1",
        "sha512-zfvU2r3TyylQLMj/te+5CnQ0rSqZi8B1oTCBbQkagcLW4Xc6imab6qN+pEJhsuNOLaJqiRyBXp9UhWA1DhVvDw==",
    ),
    "@codemirror/lint": npm(
        "@codemirror/lint",
        "6.9.8",
        "sha512-qNvtcE73xUto/D1RvtgSRI4A1Hg8ekxlvtZpjHpdpisLBnhyu82EUEJMEgaxkjuQCA8vqnrylENWKOsEDCOHcw==",
    ),
    "@codemirror/state": npm(
        "@codemirror/state",
        "6.7.6",
        "sha512-kAz+AncRtKuIknedxT1bq4XwXv4UowhbkHU1myPrtVb/jZtImWuV5BXzv5vK6i3kYACsdiZiQKFQQ5Mq7elW8w==",
    ),
    "@codemirror/streamparser": npm(
        "@codemirror/streamparser",
        "6.0.0",
        "sha512-JTFPF6xrfjt0mnfGPgzcLiMwYmvIyNaoizp8BYzv8FE8KrT6GBGDZ190rtt+O7Wke3gG/MFHyiY9YGNeimof4w==",
    ),
    "@codemirror/view": npm(
        "@codemirror/view",
        "6.44.3",
        "sha512-mPhbIjcKO7ZM87ewSWnpQzatJgteDP9MQ8SFUtn0rluXiCPPot18Cu1PNlcrg+Ckt0+1uO2L0/2HqTC0eboi+g==",
    ),
    "@lezer/common": npm(
        "@lezer/common",
        "1.5.7",
        "sha512-3+3PN+M/3xSjrlQz8/wBPOl+JYGJ+G37ZszHfnhphFwj41qPUPxsz4WEic3ZyVpL23rX1qefaGqz0lA7jGUqwg==",
    ),
    "@lezer/highlight": npm(
        "@lezer/highlight",
        "1.2.5",
        "sha512-O1GMVKgtf5YspFaRzpmqkVgMtIk2HG9uMAbH6wdAIdNh3TVzCsch/+cRi+6l2//UGDKe6NB9BW3cvuR5ezMQ0w==",
    ),
    "@lezer/json": npm(
        "@lezer/json",
        "1.0.3",
        "sha512-BP9KzdF9Y35PDpv04r0VeSTKDeox5vVr3efE7eBbx3r4s3oNLfunchejZhjArmeieBH+nVOpgIiBJpEAv8ilqQ==",
    ),
    "@lezer/lr": npm(
        "@lezer/lr",
        "1.4.14",
        "sha512-f1RBJ41YrcpBXZZyQ29T47mF0QiMlkyPzmAfjejqBIl4pbtsF2lXMVcxI6KR4JjDvT4Jn3Jl2KlQECP74L8r3Q==",
    ),
    "@lezer/python": npm(
        "@lezer/python",
        "1.1.21",
        "sha512-plTUN2ZkLUjY9Eu+JYZzDueCbw+lFzfe99pkS3cg0mXSsPuiQUxFowwUybDJW1vFdsFKkHnWlThaZi0abXkK+g==",
    ),
    "@marijn/find-cluster-break": npm(
        "@marijn/find-cluster-break",
        "1.0.4",
        "sha512-Wy0V7+SGUjnF9/TkiM1hKVDPj7jKXduPNboMVtHTA8dySMURWqfg/JZ9E2Sq8JgSJmkl7k7Qe9FLeMSrSraWmQ==",
    ),
    "crelt": npm(
        "crelt",
        "1.0.7",
        "sha512-aK6BbWfhf4U/wCcLHKPJl/xa6VkVstRaPywWtMKGwuOLc/wZTyQYuoxgvZnNsBvv7Kg3YTBQYYBCggcviQczuA==",
    ),
    "style-mod": npm(
        "style-mod",
        "4.1.5",
        "sha512-WQ2llCZa9sZSkJA+aOwpg5DkfbAXFKGh//t3MRTBeruFiSBC+GXUmbBzrw3bXyboCWAbtCW9InDfBsXrRD/rAg==",
    ),
    "w3c-keyname": npm(
        "w3c-keyname",
        "2.2.8",
        "sha512-dpojBhNsCNN7T82Tm7k26A6G9ML3NkhDsnw9n/eoxSRlVBB4CEtIQ/KTCLI2Fwf3ataSXRhYFkQi3SlnFwPvPQ==",
    ),
}
LIBRARIES = PREACT | CODEMIRROR


def _wheel(folder: str, name: str, sha256: str) -> Pin:
    return Pin(f"https://files.pythonhosted.org/packages/{folder}/{name}", "sha256", sha256)


PYDANTIC = (
    _wheel(
        "8a/8c/824a686c4ba815ddb0722f9e66272088bccd4e1ae1d2f7015375e4a4fc7f",
        "pydantic-2.14.4-py3-none-any.whl",
        "653a2ad9f6d8858529c77c72717d0ea991d6c6837fe683246b2f4b2bbfc3fadc",
    ),
    _wheel(
        "83/47/375ab34f3907a0f40cebe2c3cea3e2c25dcf58e0f591991b85604b7258fc",
        "pydantic_core-2.50.5-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
        "b2910ec0fa5aeb9bef70156f2b79f4783978fdcfaa7b2f1b5d1814458d2e79a1",
    ),
    _wheel(
        "99/91/8acff4f5e50511b911bbccb72b8628a49c68ce14148cd9f6431094859a90",
        "annotated_types-0.8.0-py3-none-any.whl",
        "f072f4d804ea359e4eaf198b1af7a8b0943881a87f31bb764f8bf219bb9419e0",
    ),
    _wheel(
        "49/d3/b8441a820a491ddfc024b0b0cf0393375b75ea13866d9c66727e54c2fc80",
        "typing_extensions-4.16.0-py3-none-any.whl",
        "481caa481374e813c1b176ada14e97f1f67a4539ce9cfeb3f350d78d6370c2e8",
    ),
    _wheel(
        "de/0c/ea2544850a7c135e15033a5c7a8e7211136184b7ae63e2239d557c2b3019",
        "typing_inspection-0.4.5-py3-none-any.whl",
        "bc210535442b39e1bf2805e0c7a17dfd6a4ace760c84c7f7d16245d23a6b1c39",
    ),
)
MICROPIP = _wheel(
    "17/54/d737f98fe5da2fd3375de34e9231c56550eefdd33ae9b671a25070792430",
    "micropip-0.11.1-py3-none-any.whl",
    "768de165adb8e66906039d8fec4127a57f522dfdf8e6fbff877a4616941ecfd3",
)
JMESPATH = _wheel(
    "14/2f/967ba146e6d58cf6a652da73885f52fc68001525b4197effc174321d70b4",
    "jmespath-1.1.0-py3-none-any.whl",
    "a5663118de4908c91729bea0acadca56526eb2698e83de10cd116ae0f4e97c64",
)
AMOUNTS = (
    _wheel(
        "9d/99/734dd8b0a0ae187aeeb4d7b35bf6aa85bc755842aff7a2b146885c293811",
        "price_parser-0.5.1-py3-none-any.whl",
        "d401fb2a866e86103a19383396bee5ac7f72408a9db6bf3c6edf3210e4212910",
    ),
    _wheel(
        "64/b4/17d4b0b2a2dc85a6df63d1157e028ed19f90d4cd97c36717afef2bc2f395",
        "attrs-26.1.0-py3-none-any.whl",
        "c647aa4a12dfbad9333ca4e71fe62ddc36f4e63b2d260a37a8b83d2f043ac309",
    ),
)
MARKDOWN = (
    _wheel(
        "18/9e/fe8e0e95757f448e97099819bdfcd0efeea28b85abb4944c13fa9165fe16",
        "markdown_it_py-4.4.0-py3-none-any.whl",
        "54aabf22be5c222fb6267aa11bed4c616658c7cee1ba0dc9bd87a1e3258395ad",
    ),
    _wheel(
        "b3/38/89ba8ad64ae25be8de66a6d463314cf1eb366222074cfda9ee839c56a4b4",
        "mdurl-0.1.2-py3-none-any.whl",
        "84008a41e51615a49fc9966191ff91509e3c40b939176e643fd50a5c2196b8f8",
    ),
)
STEMS = _wheel(
    "c6/1b/9a7e232c5b4b9bfb260c9967c6439417cc7ce34e1b2fd5220ae54d4f63c1",
    "snowballstemmer-3.2.1-py3-none-any.whl",
    "694eb9753e14fb8ad77297fe440605711166191bdffe332027a36c58b5085d78",
)
AUDIT_WHEELS = (JMESPATH, STEMS, *MARKDOWN, *AMOUNTS)
ENCODINGS = _wheel(
    "d2/0d/07ab8eb9b7015274353eac2add4067bde1ab1b51912bbae505392905eedd",
    "charset_normalizer-3.5.3-py3-none-any.whl",
    "96e268b0cbda016ac519513294fcd17032264085b600abaac58b93049477e132",
)
WORKBOOKS = (
    _wheel(
        "c0/da/977ded879c29cbd04de313843e76868e6e13408a94ed6b987245dc7c8506",
        "openpyxl-3.1.5-py2.py3-none-any.whl",
        "5282c12b107bffeef825f4617dc029afaf41d0ea60823bbb665ef3079dc79de2",
    ),
    _wheel(
        "c1/8b/5fe2cc11fee489817272089c4203e679c63b570a5aaeb18d852ae3cbba6a",
        "et_xmlfile-2.0.0-py3-none-any.whl",
        "7a91720bc756843502c3b7504c77b8fe44217c85c537d85037f0f536151b2caa",
    ),
)
CALENDARS = (
    _wheel(
        "22/11/0a96984f795b7050a365b5999296f736226230d9633bf9bc3dc3dc500341",
        "icalendar-7.3.3-py3-none-any.whl",
        "8bc797aab033668a20228951b8106f01cdc5f4ceb44f48df9f3a303c5ad4a278",
    ),
    _wheel(
        "2f/a9/52b89563d154433d79b51ed1eb4842bf7334cb2696891a7fe135618853d7",
        "python_dateutil-4.0.0-py3-none-any.whl",
        "a5e246f79eb80475e691bf93862cead98decd8a498cf53ba0516fcdc0f50dc1c",
    ),
    _wheel(
        "0a/66/9a06c2227fedfd4919f0eaaa8b94377d9730882a7e4f95823c9a331ab5e1",
        "tzdata-2026.6-py2.py3-none-any.whl",
        "0a10eec6e13ef16b627fabed9a5f2ba61a62b1c67f327305f4e7e412a70b4aec",
    ),
)
PDF = _wheel(
    "22/9e/d1dfa9f3fe72390050fff365c34137aab93f9d46771046fdd33ba0281ada",
    "pypdf-7.4.2-py3-none-any.whl",
    "50c057d2928b337757944aff50d9da4f72666381f9f94f3684f490f1380bd3f7",
)
CHAT_WHEELS = (*AMOUNTS, ENCODINGS, *WORKBOOKS, *CALENDARS, PDF)

WHEELS = (*PYDANTIC, MICROPIP, *AUDIT_WHEELS)
RUNTIME = tuple(dict.fromkeys((PYODIDE, PYSCRIPT, *WHEELS, *CHAT_WHEELS)))
