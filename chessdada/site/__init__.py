"""The pages that span several apps, and the frame around every page."""
