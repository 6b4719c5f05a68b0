"""All that knows behave: the runner, the plan, the hooks and the public `check`."""
