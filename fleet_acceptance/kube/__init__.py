"""Reading and writing a cluster, live or archived. Knows no particular kind."""
