"""Elona's side of the kernel's ability language."""
