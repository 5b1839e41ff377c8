"""The path of one request. Waiting for a client or for a pool holds no thread."""

from contextlib import AsyncExitStack, suppress
from http import HTTPStatus
from wsgiref.types import WSGIApplication, WSGIEnvironment

from ssq_site.hosting import thread_pools
from ssq_site.hosting.body_limits import BODY_ERROR, BodyError
from ssq_site.live import polling

from .lifespan import serve_lifespan
from .request_body import ClientDisconnected, buffer_body
from .types import ASGIApplication, Receive, Scope, Send
from .wsgi_bridge import Response, build_environ, call_wsgi, send_response

_UNCHANGED = Response(HTTPStatus.NO_CONTENT, list(polling.UNCHANGED_HEADERS.items()))
_PLAIN_TEXT = ("Content-Type", "text/plain; charset=utf-8")
# These two bypass Django, since they can be needed for hundreds of connections at once.
_TIMED_OUT = Response(
    HTTPStatus.REQUEST_TIMEOUT,
    [_PLAIN_TEXT, ("Connection", "close")],
    b"The connection stalled before all of that arrived, so nothing was changed. Send it again.",
)
_OVERLOADED = Response(
    HTTPStatus.SERVICE_UNAVAILABLE,
    [_PLAIN_TEXT, ("Retry-After", str(thread_pools.RETRY_AFTER_SECONDS))],
    b"The site is overloaded, so nothing was changed. Try again in a moment.",
)


def create_application(wsgi_application: WSGIApplication) -> ASGIApplication:
    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await serve_lifespan(receive, send)
            return
        # Half of a journal entry must not replace the whole, so a truncated body is dropped.
        with suppress(ClientDisconnected):
            response = await _get_response(wsgi_application, build_environ(scope), receive)
            await send_response(response, receive, send)

    return application


async def _get_response(
    wsgi_application: WSGIApplication, environ: WSGIEnvironment, receive: Receive
) -> Response:
    if polling.is_cached_as_unchanged(environ):
        return _UNCHANGED
    async with AsyncExitStack() as stack:
        try:
            await stack.enter_async_context(buffer_body(environ, receive))
        except TimeoutError:
            return _TIMED_OUT
        except BodyError as error:
            # `LimitsMiddleware` renders it. Its traceback would keep the body in memory.
            environ[BODY_ERROR] = error.with_traceback(None)
        return await _dispatch(wsgi_application, environ)


async def _dispatch(wsgi_application: WSGIApplication, environ: WSGIEnvironment) -> Response:
    pool = thread_pools.select_pool(environ)
    if pool.is_full:
        # `LimitsMiddleware` then skips the view, and returns the submitted form.
        environ[thread_pools.FULL_POOL] = pool.description
        pool = thread_pools.DEFAULT
    if pool.is_full:
        return _OVERLOADED
    return await pool.run(call_wsgi, wsgi_application, environ)
