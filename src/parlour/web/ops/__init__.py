"""What an operator sees: the log, metrics and readiness."""
