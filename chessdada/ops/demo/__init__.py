"""A made-up club, whose months of games are played through the real rules and ledger."""
