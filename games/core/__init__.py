"""What the site and every game share. It is plain Python."""
