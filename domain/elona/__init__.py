"""Combat in the Elona TRPG. Comments and events cite the rules E1 to E33 of docs/elona.md."""
