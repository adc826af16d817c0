"""The ways in: the HTTP app, the command line, and the wiring of everything else."""
