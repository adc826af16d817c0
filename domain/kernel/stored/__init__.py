"""Reading what earlier releases stored, whatever has changed in the structs since."""
