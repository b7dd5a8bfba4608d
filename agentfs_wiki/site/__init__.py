"""URLs, page data and safe HTML. `plan` says what the site holds; `render` turns one page of it into HTML."""
