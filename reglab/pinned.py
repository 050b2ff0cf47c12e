"""Files of other projects: fetched once, by tools that know the user's own registries."""

import hashlib
import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from reglab.errors import UserError
from reglab.files import write_whole

FETCH_SECONDS = 600


def cache_folder() -> Path:
    cache = os.environ.get("REGLAB_CACHE") or user_cache_path("regularization-lab", False)
    return Path(cache).resolve()


def from_npm(deno: str, package: str) -> list[str]:
    return [deno, "cache", "--no-config", f"npm:{package}"]


@dataclass(frozen=True)
class Pinned:
    title: str
    name: str
    sha256: dict[str, str]  # for each file, its digest or the first half of it

    @property
    def folder(self) -> Path:
        return cache_folder() / self.name

    def fetched(self, *commands: list[str]) -> Path:
        """The files' folder, which is the same on every system. `commands` download them."""
        home = self.folder
        home.mkdir(parents=True, exist_ok=True)
        with FileLock(home.with_name(f"{home.name}.lock")):
            if missing := [name for name in self.sha256 if not self._is_intact(name, home / name)]:
                print(f"Fetching {self.title}, once, into {home}", flush=True)
                with tempfile.TemporaryDirectory() as scratch:
                    for command in commands:
                        self._download(command, scratch)
                    for name in missing:
                        write_whole(home / name, self._found(name, Path(scratch)).read_bytes())
        return home

    def _is_intact(self, name: str, path: Path) -> bool:
        digest = hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else ""
        return digest.startswith(self.sha256[name])

    def _found(self, name: str, scratch: Path) -> Path:
        for path in scratch.rglob(name):
            if self._is_intact(name, path):
                return path
        raise UserError(f"the {name} that arrived does not have its pinned hash.")

    def _download(self, command: list[str], scratch: str) -> None:
        settings = {"DENO_DIR": scratch, "DENO_TLS_CA_STORE": "mozilla,system", "NO_COLOR": "1"}
        try:
            subprocess.run(
                command,
                cwd=scratch,
                env=os.environ | settings | {"DENO_NO_UPDATE_CHECK": "1"},
                check=True,
                capture_output=True,
                timeout=FETCH_SECONDS,
            )
        except subprocess.SubprocessError as error:
            said = (getattr(error, "stderr", None) or b"").decode("utf-8", "replace").strip()
            raise UserError(
                f"{self.title} could not be fetched. Connect to the internet and run this again: "
                f"it is needed only once. Or copy the folder {self.name} from a machine that has "
                f"it, into {cache_folder()}\n{said[-500:]}"
            ) from None
