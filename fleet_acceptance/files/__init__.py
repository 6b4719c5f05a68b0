"""Files from outside: YAML, packed archives, redaction, and programs in the cache."""
