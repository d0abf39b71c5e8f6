"""One offline HTML file, made from the marts."""
