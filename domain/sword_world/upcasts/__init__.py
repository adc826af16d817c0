"""Upcasts of Sword World's stored structs, a file for each change. See docs/stored-format.md."""
