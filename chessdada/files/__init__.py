"""Reads and writes CSV and other files as people and spreadsheets save them.

An imported list goes through `tables` or `workbooks`, which read it into rows, and then `layout`,
which finds what its rows and columns hold. `headings`, `cells`, `names`, `scores` and `dates` have
the words and forms that those steps know.
"""
