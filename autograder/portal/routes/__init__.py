"""The portal's addresses, by who uses them."""
