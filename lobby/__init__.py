"""Who is here and who plays whom: presence, rooms, tables and seats."""
