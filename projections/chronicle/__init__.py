"""The chronicle: the campaign as one HTML file. Python gathers the data, and the scripts in `assets` draw it."""
