"""Whatever needs several apps at once: the page frame, the game page, profiles and `serve`."""
