"""Everything in the data folder as one zip, and back again."""

import re
import shutil
import sqlite3
import struct
import tempfile
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import IO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from ..errors import N_, StoreError, UnusableFileError
from . import schema
from .database import FILE_NAME, Database, folder_lock

MOST_BYTES, MOST_FILES, MOST_BYTES_BESIDE = 2_000_000_000, 2000, 1_000_000
BESIDE = re.compile(r"certificate\.pem|dice/[0-9]{1,18}-[0-9]-[1-6]\.png")
"""The files that go with the database."""
REPLACED = (FILE_NAME, f"{FILE_NAME}-wal", f"{FILE_NAME}-shm", "certificate.pem", "dice")
# Of an SQLite file: its name, the size and the number of its pages, its format and its owner.
HEADER = struct.Struct(">16sH10xI28xI4xI")
NOT_SAVED = N_("The backup could not be made: free some disk space, and try again.")
NOT_A_BACKUP, DAMAGED = "it is not a backup of Scorekeeper", "the backup is damaged"


def write_backup(database: Database, file: IO[bytes]) -> None:
    """A connection of its own sees the database as of one moment, and holds up no throw meanwhile."""
    folder = database.path.parent
    with (
        tempfile.TemporaryDirectory(dir=folder) as scratch,
        ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive,
    ):
        copy = Path(scratch, FILE_NAME)
        with closing(sqlite3.connect(database.path)) as source, closing(sqlite3.connect(copy)) as target:
            source.backup(target)
        archive.write(copy, FILE_NAME)
        for path in (*folder.glob("*.pem"), *folder.glob("dice/*")):
            if BESIDE.fullmatch(name := path.relative_to(folder).as_posix()):
                with suppress(FileNotFoundError):  # A lesson may have just been taken back.
                    archive.write(path, name)


def _files_in(archive: ZipFile) -> dict[str, ZipInfo]:
    """List what is to be restored, by its place in the data folder. Someone may have zipped it anew, in a folder."""
    members = {PurePosixPath(one.filename.replace("\\", "/")): one for one in archive.infolist()}
    if len(members) > MOST_FILES or sum(one.file_size for one in members.values()) > MOST_BYTES:
        raise UnusableFileError(f"it holds more than the limit of {MOST_FILES} files and {MOST_BYTES // 10**9} GB")
    roots = [path.parent for path in members if path.name == FILE_NAME]
    if len(roots) != 1 or any(path.is_absolute() or ".." in path.parts for path in members):
        raise UnusableFileError(NOT_A_BACKUP)
    inside = {str(path.relative_to(roots[0])): one for path, one in members.items() if path.is_relative_to(roots[0])}
    beside = {name: one for name, one in inside.items() if BESIDE.fullmatch(name)}
    if any(one.file_size > MOST_BYTES_BESIDE for one in beside.values()):
        raise UnusableFileError(DAMAGED)
    _check_header(archive, inside[FILE_NAME])
    return {FILE_NAME: inside[FILE_NAME], **beside}


def _check_header(archive: ZipFile, member: ZipInfo) -> None:
    """This refuses most wrong files before any of them is unpacked."""
    with archive.open(member) as file:
        name, page_bytes, pages, found, owner = HEADER.unpack(file.read(HEADER.size).ljust(HEADER.size))
    if name != b"SQLite format 3\0" or owner != schema.APPLICATION_ID:
        raise UnusableFileError(NOT_A_BACKUP)
    if found > len(schema.MIGRATIONS):
        raise UnusableFileError("the backup is from a newer Scorekeeper: upgrade to restore it")
    if page_bytes * pages != member.file_size:
        raise UnusableFileError(DAMAGED)


@contextmanager
def _explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except (BadZipFile, EOFError, zlib.error, RuntimeError, ValueError, sqlite3.DatabaseError):
        raise UnusableFileError("it is not a zip, or is damaged") from None
    except OSError as error:
        raise StoreError(f"{error.filename or folder} could not be read or written ({error.strerror}).") from None


def _unpack(archive: ZipFile, files: dict[str, ZipInfo], scratch: Path) -> None:
    for name, member in files.items():
        (scratch / name).parent.mkdir(exist_ok=True)
        (scratch / name).touch(0o600)
        with archive.open(member) as source, (scratch / name).open("wb") as target:
            shutil.copyfileobj(source, target)
    with closing(sqlite3.connect(scratch / FILE_NAME)) as connection:
        if connection.execute("PRAGMA integrity_check").fetchone() != ("ok",):
            raise UnusableFileError(DAMAGED)


def _may_hold_games(folder: Path) -> bool:
    if not (folder / FILE_NAME).exists():
        return False
    with suppress(sqlite3.Error), closing(sqlite3.connect(folder / FILE_NAME)) as connection:
        return bool(connection.execute("SELECT 1 FROM games UNION ALL SELECT 1 FROM bookings").fetchone())
    return True


def restore(path: Path, folder: Path, may_replace: Callable[[], bool]) -> Path | None:
    """Put a backup into the data folder. Return the folder inside it to which its earlier data was moved, if any."""
    with _explained(folder), ZipFile(path) as archive:
        files = _files_in(archive)
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        with folder_lock(folder), tempfile.TemporaryDirectory(dir=folder) as scratch:
            _unpack(archive, files, Path(scratch))
            if _may_hold_games(folder) and not may_replace():
                raise StoreError(
                    f"{folder} holds games already, so nothing was changed. Add --replace to replace them."
                )
            aside = None
            if earlier := [name for name in REPLACED if (folder / name).exists()]:
                aside = Path(tempfile.mkdtemp(prefix=time.strftime("before-restore-%Y-%m-%d-"), dir=folder))
                for name in earlier:
                    (folder / name).rename(aside / name)
            for restored in list(Path(scratch).iterdir()):
                restored.rename(folder / restored.name)
    return aside
