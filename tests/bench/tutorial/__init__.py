"""The same game as Channels' documentation would have it written.

It runs on daphne, tells groups through a channel layer, and loads and saves a row for each move.
Its database connections are kept, and its database is as durable as ours.
"""
