"""What a site needs once it is open to all: legal pages, link previews and search engines."""
