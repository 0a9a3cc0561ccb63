"""Pictures of the library's values, as SVG, HTML and text."""
