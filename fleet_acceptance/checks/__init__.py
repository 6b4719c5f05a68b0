"""Pure functions from the model to findings. A check that yields nothing has passed."""
