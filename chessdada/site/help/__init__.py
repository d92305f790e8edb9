"""The Help pages, which show the manual's guides on the site."""
