"""Routes about the server itself: probes, metrics, rulesets and the API's description."""
