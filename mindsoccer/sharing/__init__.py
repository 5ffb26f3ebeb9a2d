"""Share buttons, link previews, and the pictures that Pillow draws for them."""
