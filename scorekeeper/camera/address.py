"""A stream's address as people type it, and how much of it may be shown."""

import re
from dataclasses import dataclass, field
from urllib.parse import quote, unquote

from ..errors import N_, ScorekeeperError

HIDDEN = "•••"
_HOST = re.compile(r"(\[[0-9a-f:.]+\]|[^:/?#@]+)(:[0-9]*)?", re.IGNORECASE)
_SECRET = re.compile(r"((?:pass\w*|pwd|token|key|auth\w*|secret)=)([^&]+)", re.IGNORECASE)


@dataclass(frozen=True)
class Address:
    scheme: str
    login: str = field(repr=False)
    """The user and the password as typed, or nothing."""
    host: str
    path: str = field(repr=False)

    @classmethod
    def read(cls, text: str) -> "Address":
        """A password may hold #, / or ?, which would otherwise end the host."""
        scheme, _, rest = text.partition("://")
        first = re.split(r"[/?#]", rest)[0]
        before_at = rest.rpartition("@")[0]
        is_plain = _HOST.fullmatch(first.rpartition("@")[2]) and not ("#" in before_at and ":" in first)
        login = first.rpartition("@")[0] if is_plain else before_at
        rest = rest[len(login) :].removeprefix("@")
        host = re.split(r"[/?#]", rest)[0]
        return cls(scheme.lower(), login, host, rest[len(host) :])

    @property
    def user(self) -> str:
        return unquote(self.login.partition(":")[0])

    @property
    def password(self) -> str:
        return unquote(self.login.partition(":")[2])

    def url(self, with_login: bool = False) -> str:
        login = f"{quote(self.user, safe='')}:{quote(self.password, safe='')}@" if with_login and self.login else ""
        return f"{self.scheme}://{login}{self.host}{quote(self.path.partition('#')[0], safe='/?&=%:@+,;$!*()[]')}"

    def to_edit(self) -> str:
        """With its passwords hidden."""
        user, has_password, _ = self.login.partition(":")
        login = f"{user}{f':{HIDDEN}' if has_password else ''}@" if self.login else ""
        path = _SECRET.sub(rf"\1{HIDDEN}", self.path)
        return f"{self.scheme}://{login}{self.host}{path}"

    def as_edited(self, text: str) -> str:
        """That edit of this address, with the hidden passwords put back. They are sent to no other machine."""
        if Address.read(text).host.partition(":")[0] != self.host.partition(":")[0]:
            raise ScorekeeperError(N_("Type the password again, since this is another camera."))
        secrets = {name.lower(): secret for name, secret in _SECRET.findall(self.path)}
        text = text.replace(f":{HIDDEN}@", f":{self.login.partition(':')[2]}@")
        return _SECRET.sub(lambda it: it[1] + secrets.get(it[1].lower(), "") if it[2] == HIDDEN else it[0], text)


def without_secrets(source: str) -> str:
    """A stream's address cut down to its host: passwords also turn up in paths and queries."""
    scheme, is_url, rest = source.partition("://")
    if not is_url:
        return source
    # With an @ after the first ?, there is no telling which side of it is the password.
    host = "" if "?" in rest.rpartition("@")[0] else re.split(r"[/?#]", rest.rpartition("@")[2])[0]
    return f"{scheme}://{host}/…"
