"""Uvicorn's connections, with a limit on what any one client can cost.

Uvicorn's own wait for ever for a request's head or for a client to read, and
keep every request and ping that a client sends ahead. These subclasses use its
internals, so its version is pinned; docs/connections.md says why they stay.
"""
