"""Using Redis, carrying on while it is down, and recovering once it is back."""
