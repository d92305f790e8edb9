"""Tells a player of something that concerns them, whether or not they are here.

`telling.notify` stores a notification. `transports` deliver it, and the bell and the API list it.
"""
