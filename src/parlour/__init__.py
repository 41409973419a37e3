"""One self-hosted server that referees games with secrets.

The public surface is the `parlour` command and the HTTP APIs. The modules in this package are internal.
"""
