"""Uvicorn's connections, with a limit on what any one client can cost.

Uvicorn's own protocols wait for ever for a request's head or for a client to
read, and keep every request and ping that a client sends ahead. Changing the
server would not help: Granian 2.8 and Hypercorn 0.18 have no timeout on writing
either, so they too keep a client that reads nothing.

These subclasses use Uvicorn's internals, so pyproject.toml pins its version.
Before raising the pin, run `python -m soak.server_clients` and
`python -m soak.server_fuzz`.
"""
