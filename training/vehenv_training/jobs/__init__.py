"""Running jobs in processes of their own, here or on a Ray cluster. A job is a folder and a module that works on it."""
