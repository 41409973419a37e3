"""What all routes share: dispatch, errors, credentials, limits, idempotency, streams and OpenAPI."""
