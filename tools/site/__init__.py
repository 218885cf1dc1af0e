"""The web edition: the course as a static site whose sliders need no Python."""
