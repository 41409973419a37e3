"""The data folder: the database, and the admin token unless the operator gives one."""

import secrets
import tempfile
from dataclasses import dataclass
from pathlib import Path

from parlour.settings import CannotStart


@dataclass(frozen=True, slots=True)
class DataFolder:
    path: Path

    @property
    def database(self) -> Path:
        return self.path / "parlour.db"

    @property
    def admin_token_file(self) -> Path:
        return self.path / "admin-token"

    def prepare(self) -> None:
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=self.path).close()
        except OSError as error:
            cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
            raise CannotStart(f"can't write to the data folder {self.path} ({cause}): choose another --data") from error

    def admin_token(self) -> str:
        """The token that is kept here, made at the first start."""
        file = self.admin_token_file
        file.touch(mode=0o600)
        try:
            token = file.read_text(encoding="utf-8-sig").strip()
        except UnicodeDecodeError:
            raise CannotStart(f"{file} is not UTF-8 text: save it as that, or delete it to get a new token") from None
        return token or self.keep_admin_token(secrets.token_hex(32))

    def keep_admin_token(self, token: str) -> str:
        """In a file that only its owner can read."""
        self.admin_token_file.touch(mode=0o600)
        self.admin_token_file.chmod(0o600)
        self.admin_token_file.write_text(f"{token}\n", encoding="utf-8")
        return token
