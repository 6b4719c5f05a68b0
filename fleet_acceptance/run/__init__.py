"""A run: the plan, waiting, provisioning and clean-up, and the way to the verdict."""
