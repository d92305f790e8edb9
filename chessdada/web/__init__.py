"""What every page and route shares: paging, downloads, admin parts, scopes and common scripts."""
