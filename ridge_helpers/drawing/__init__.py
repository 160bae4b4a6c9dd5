"""How any figure is styled, drawn, described and given sliders. It knows no statistics."""
