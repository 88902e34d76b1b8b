"""Each hunt looks for some kinds of finding, and is one job or a few."""
