"""The table's app, and serving it."""

from __future__ import annotations

import mimetypes
import socket
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path
from typing import Any, Final

import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from filelock import FileLock, Timeout
from starlette.exceptions import HTTPException
from typing_extensions import TypedDict

from vehenv import InputError, Problem, VehenvError
from vehenv_app.table import battle_routes, players_routes, prep_routes, setup_routes
from vehenv_app.table.game import Stale
from vehenv_app.table.guard import Access, Guard
from vehenv_app.table.jobs import Jobs
from vehenv_app.table.open_games import OpenGames
from vehenv_app.table.opening import first_page
from vehenv_app.table.storage import NoSuchBattle, Storage

PAGE: Final = Path(__file__).parent / "page"
_CAUSES: Final = {
    **dict.fromkeys(("int_parsing", "int_type", "int_from_float"), "expected a whole number"),
    **dict.fromkeys(("float_parsing", "float_type"), "expected a number"),
    "greater_than_equal": "must be at least {ge}",
    "less_than_equal": "must be at most {le}",
    "less_than": "must be less than {lt}",
    "string_too_long": "may have at most {max_length} characters",
    "too_long": "may have at most {max_length} entries",
    "literal_error": "expected {expected}",
    "missing": "this is needed",
}
mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say text/plain, which no browser runs as a module


class Fault(TypedDict):
    text: str
    key: str | None
    """The path to the value at fault, such as `players.ships[0].hp`."""


class Refusal(TypedDict):
    """Nothing was changed."""

    problems: list[Fault]


def _printable(text: str) -> str:
    return text.encode(errors="replace").decode()


def _fault(detail: Mapping[str, Any]) -> Fault:
    """A value in a request may be one that the GM typed, so it is named as the page names it."""
    path, limits = detail["loc"][1:], detail.get("ctx", {})
    cause = _CAUSES[detail["type"]].format(**limits) if detail["type"] in _CAUSES else detail["msg"]
    names = [each.replace("_", " ") for each in path if isinstance(each, str)][-1:]
    return Fault(text=_printable(": ".join([*names, cause])), key=_printable(".".join(map(str, path))))


def _for_the_gm(problem: Problem) -> str:
    """The page asks for one die at a time, so its place among an order's dice says nothing."""
    return str(replace(problem, key=None) if (problem.key or "").startswith("dice[") else problem)


def _refuse(request: Request, error: Exception) -> JSONResponse:
    if isinstance(error, RequestValidationError):
        return JSONResponse(Refusal(problems=list(map(_fault, error.errors()))), 422)
    if isinstance(error, HTTPException):
        problems = [Problem(error.detail)]
    else:
        problems = list(error.problems) if isinstance(error, InputError) else [Problem(str(error))]
    status = 409 if isinstance(error, Stale) else 404 if isinstance(error, NoSuchBattle) else 422
    faults = [Fault(text=_printable(_for_the_gm(each)), key=each.key and _printable(each.key)) for each in problems]
    return JSONResponse(Refusal(problems=faults), status)


def create_app(
    games: OpenGames,
    access: Access | None = None,
    draft: dict[str, Any] | None = None,
    typed: Mapping[str, bytes] | None = None,
) -> FastAPI:
    """`draft` is an encounter for the page to start with, and `typed` its file."""
    access = access or Access()
    app = FastAPI(title="vehenv table", version=version("vehenv"), docs_url=None, redoc_url=None)
    app.state.games, app.state.draft, app.state.typed, app.state.jobs = games, draft, typed or {}, Jobs()
    app.state.access = access
    refusals: dict[int | str, dict[str, Any]] = {
        status: {"model": Refusal} for status in (401, 403, 404, 409, 413, 422)
    }
    for router in (setup_routes.router, battle_routes.router, prep_routes.router, players_routes.router):
        app.include_router(router, prefix="/api", responses=refusals)
    app.include_router(prep_routes.reports)

    @app.get("/pictures/{name}", include_in_schema=False)
    def picture(name: str) -> FileResponse:
        """An image cannot carry a token, so its name, which only those who may see it are told, stands for one."""
        if not (path := games.gallery.path_of(name)):
            raise NoSuchBattle("there is no such picture")
        return FileResponse(path, media_type="image/webp", headers={"Cache-Control": "max-age=86400"})

    app.get("/watch", include_in_schema=False)(lambda: FileResponse(PAGE / "watch.html"))
    app.mount("/", StaticFiles(directory=PAGE, html=True))
    for kind in (VehenvError, RequestValidationError, 400):  # 400 is for a body that is not text
        app.add_exception_handler(kind, _refuse)
    app.add_middleware(Guard, access=access)
    return app


@dataclass(frozen=True)
class Table:
    """A table that is listening, and answers once it is `run`."""

    app: FastAPI
    listener: socket.socket
    gm_link: str
    players_link: str
    folder: Path
    lock: FileLock
    other_players_links: Sequence[str] = ()

    def run(self) -> None:
        try:
            uvicorn.Server(uvicorn.Config(self.app, log_level="warning", timeout_graceful_shutdown=1)).run(
                [self.listener]
            )
        finally:
            self.app.state.jobs.cancel(self.app.state.jobs.latest())
            self.lock.release()


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise InputError(f"cannot listen on {host}, port {port}: {error.strerror}; try another --port") from None


def _claim(storage: Storage) -> FileLock:
    """Two tables with one folder would overwrite each other's battles."""
    lock = FileLock(storage.folder / ".lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise InputError(f"another table is using {storage.folder}; go to its page, or give --folder") from None
    except OSError as error:
        raise InputError(Problem(f"cannot be written: {error.strerror}", str(storage.folder))) from None
    return lock


def open_table(
    source: str | None = None,
    *,
    host: str | None = None,
    port: int = 8741,
    folder: Path | None = None,
    options: Mapping[str, Any] | None = None,
) -> Table:
    """`source` is an encounter or a save. With a `host`, other machines can reach the table, and links carry tokens."""
    storage = Storage(folder)
    lock, games = _claim(storage), OpenGames(storage)
    page, draft, typed = first_page(source, options, games)
    access = Access(host, storage.token("gm"), storage.token("players")) if host else Access()
    listener = _listen(access.host, port)
    port = listener.getsockname()[1]
    app, (first, *others) = create_app(games, access, draft, typed), access.players_links(port)
    return Table(app, listener, access.gm_link(port) + page, first, storage.folder, lock, others)
