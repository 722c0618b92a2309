"""What a site still needs before it is opened to the public."""
