"""The compiled search engine; docs/engine.md explains how it works."""
