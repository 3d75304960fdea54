"""The doors for other programs: HTTP and MCP."""
