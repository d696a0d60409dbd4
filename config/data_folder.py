"""The data folder: where it is, and how processes that share it write to it safely."""

import fcntl
import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from config import environment
from config.environment import StartError


def prepare() -> Path:
    """Create the data folder if need be, for this user alone, and return it."""
    named = environment.text("KINGPOST_DATA_DIR") or platformdirs.user_data_dir("kingpost")
    folder = Path(os.path.expanduser(named)).absolute()  # noqa: PTH111 (Path raises on an unknown ~user)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise StartError(
            f"Cannot write to the data folder {folder} ({error.strerror}). "
            "Set KINGPOST_DATA_DIR to a folder that you can write to."
        ) from error
    return folder


@contextmanager
def locked(folder: Path, name: str) -> Iterator[None]:
    """Hold a lock against other processes. The system frees it if this one is killed."""
    with (folder / f".{name}.lock").open("a") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield


def write_whole(path: Path, content: bytes, *, durable: bool = False) -> None:
    """Write a file atomically, readable by this user only. The temporary file's name starts with a dot."""
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=".")
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            if durable:
                file.flush()
                os.fsync(descriptor)
        draft.replace(path)
    except OSError:
        draft.unlink(missing_ok=True)
        raise


def secret_key(folder: Path) -> str:
    """The site's generated key, made by whichever process asks first."""
    path = folder / "secret_key"
    with locked(folder, "secret_key"):
        if not path.exists() or not path.read_text().strip():
            write_whole(path, secrets.token_urlsafe(50).encode(), durable=True)
        return path.read_text().strip()
