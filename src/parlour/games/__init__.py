"""The games. Each has pure `rules` and an `api` that speaks its wire format."""
