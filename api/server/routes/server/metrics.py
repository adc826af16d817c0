"""The operator's metrics."""

from ransen.api.server.http.request import ApiRequest
from ransen.api.server.http.route import Access, route
from ransen.infra.metrics import Metrics


@route("GET", "/metrics", Access.ADMIN, answer=bytes, answer_media="text/plain; version=0.0.4")
async def get_metrics(request: ApiRequest) -> bytes:
    """This node's metrics, summed over its workers, in Prometheus's text format."""
    return await request.services[Metrics].exposition()
