"""The operator's metrics."""

from ransen.api.server.http.call import Call
from ransen.api.server.http.route import Access, route
from ransen.infra.metrics import Metrics


@route("GET", "/metrics", Access.ADMIN, answer=bytes, answer_media="text/plain; version=0.0.4; charset=utf-8")
async def get_metrics(call: Call) -> bytes:
    """This node's metrics, summed over its workers, in Prometheus's text format."""
    return await call.services[Metrics].exposition()
