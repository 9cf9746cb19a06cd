"""An MCP proxy. `stdio` and `http` move bytes unchanged, and show them to a `ProxySession` on the way."""
