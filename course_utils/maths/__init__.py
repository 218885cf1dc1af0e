"""The algorithms that the course teaches: numpy in, numpy out, no drawing."""
