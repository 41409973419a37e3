"""A file per role: its rule, its checks and effects, and its declaration. `order` says when each of them applies."""
