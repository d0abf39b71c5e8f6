"""The tables of the Python models: each function reads relations a tree at a time, and returns Arrow."""
