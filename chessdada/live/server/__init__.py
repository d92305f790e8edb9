"""Everything that extends uvicorn. Each override says why it is needed."""
