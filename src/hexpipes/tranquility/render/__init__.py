"""Pictures of a table and of a view, as text and as SVG. Neither ever sees a whole game."""
