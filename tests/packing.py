"""Wheels as a user would bring them, made without a build tool."""

from base64 import urlsafe_b64encode
from hashlib import sha256

from citizens_agent.site.archives import zipped


def wheel_name(package):
    return f"{package}-1.0-py3-none-any.whl"


def wheel(package, sources, requires="citizens-agent"):
    """`sources` is the text of each file, by its path."""
    info = f"{package}-1.0.dist-info"
    metadata = f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.0\nRequires-Dist: {requires}\n"
    texts = sources | {
        f"{info}/METADATA": metadata,
        f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }
    files = {path: text.encode() for path, text in texts.items()}
    record = [f"{path},sha256={_digest(data)},{len(data)}" for path, data in files.items()]
    return zipped(files | {f"{info}/RECORD": "\n".join([*record, f"{info}/RECORD,,"]).encode()})


def _digest(data):
    return urlsafe_b64encode(sha256(data).digest()).decode().rstrip("=")
