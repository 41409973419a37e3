"""Each of these modules adds its routes to `api`."""
