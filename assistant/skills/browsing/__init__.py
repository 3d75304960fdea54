"""Pages, tabs, bookmarks and reading."""
