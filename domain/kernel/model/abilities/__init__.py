"""The ability language, as data. `kernel/abilities` interprets it."""
