"""The map and its geometry: cells, walls, lines and paths."""
