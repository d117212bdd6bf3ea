"""Runs beside student code: loads it, calls it and packs its answers. It holds no check and no score."""
