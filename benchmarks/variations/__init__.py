"""Sensible changes to `drilled`, each played against it: the evidence that it is as good as we can write it."""
