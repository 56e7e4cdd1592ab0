"""How the engine is compiled and cached."""
