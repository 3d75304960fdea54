"""The MCP door: other agents use the assistant, and only the user approves."""
