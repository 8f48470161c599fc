"""Programs that bench/speed starts."""
