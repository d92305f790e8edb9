"""Tells a player of something that concerns them, whether or not they are here.

`telling.notify` stores a notification. `transports` and `push` deliver it,
as the player's `choices` say, and the bell and the API list it.
"""
