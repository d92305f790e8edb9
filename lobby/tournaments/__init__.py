"""Swiss, round-robin and arena tournaments, online, on real boards, or both."""
