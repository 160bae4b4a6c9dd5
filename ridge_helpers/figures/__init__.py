"""The lessons' figures, a module a topic. Each function returns a `Scene`."""
