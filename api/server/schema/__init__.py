"""The API described from its own types: JSON Schemas, OpenAPI and the reference page."""
