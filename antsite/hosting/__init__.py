"""Running a site: its processes, databases, Redis, backups, logs and metrics."""
