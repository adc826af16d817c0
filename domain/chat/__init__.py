"""Playing by text: reading the lines that people type, and saying what happened and who is asked."""
