"""Two ways to fill a site's disk, and leave the machine's own alone."""

import errno
import resource
import subprocess
from contextlib import contextmanager, suppress

SMALL_DISK_MB = 96
ROOM_FOR_THE_LOG = 48 << 10


@contextmanager
def small_disk(folder):
    """Mounts a small tmpfs on the folder, where the machine allows."""
    folder.mkdir()
    command = ["mount", "-t", "tmpfs", "-o", f"size={SMALL_DISK_MB}m,mode=700", "tmpfs", folder]
    subprocess.run(command, capture_output=True)
    try:
        yield
    finally:
        if folder.is_mount():
            subprocess.run(["umount", "--lazy", folder], check=True)


def full(site):
    return _ballast(site.data_dir) if site.data_dir.is_mount() else _size_limit(site)


@contextmanager
def _ballast(folder):
    ballast = folder / "ballast"
    try:
        with ballast.open("wb", buffering=0) as file:
            for _ in range(SMALL_DISK_MB + 1):
                file.write(bytes(1 << 20))
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
    try:
        yield
    finally:
        ballast.unlink()


@contextmanager
def _size_limit(site):
    """Leaves room for the log, which is not on the data's disk. What the supervisor restarts inherits it."""
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)

    def limit(limits):
        for process in site.processes:
            resource.prlimit(process.pid, resource.RLIMIT_FSIZE, limits)
        for pid in site.children().values():
            with suppress(ProcessLookupError):
                resource.prlimit(pid, resource.RLIMIT_FSIZE, limits)

    limit((site.log_file.stat().st_size + ROOM_FOR_THE_LOG, usual[1]))
    try:
        yield
    finally:
        limit(usual)
