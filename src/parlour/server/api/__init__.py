"""The routes under /api: a module for each resource, with its models."""
