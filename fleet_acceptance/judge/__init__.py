"""Scope, waiting and causes. The only writer of results, which it only appends."""
