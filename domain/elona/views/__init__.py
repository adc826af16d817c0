"""What clients read of an Elona fight."""
