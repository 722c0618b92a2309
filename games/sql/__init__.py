"""Plain SQL for the few statements in every turn, which the ORM is slower to build than to run."""
