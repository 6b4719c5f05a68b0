"""Real control planes with stand-in controllers. Shares no domain code with the checks."""
