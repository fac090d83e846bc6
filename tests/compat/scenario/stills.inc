command ./draw "$GNISTA_FRAMES"
timeout 2.5
tolerance 9
