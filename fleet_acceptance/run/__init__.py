"""From settings to a verdict: opening a target, and Turtles' downloads."""
