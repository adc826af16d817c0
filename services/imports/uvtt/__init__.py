"""Universal VTT maps (.dd2vtt, .uvtt, .df2vtt): walls, doors and a picture in one JSON object."""
