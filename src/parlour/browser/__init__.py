"""The host that runs the whole app in a browser, under Pyodide."""
