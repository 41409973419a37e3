"""One self-hosted server that referees games with secrets.

The public surface is the `parlour` command, the HTTP APIs and the SDK, `parlour.client`. The other modules in this
package are internal.
"""
