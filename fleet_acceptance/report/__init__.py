"""Reports, all drawn from the verdict."""
