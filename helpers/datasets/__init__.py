"""Generated samples, and real data with its credits."""
