"""The site's pages, which run in the browser's Python.

``app.py`` finds the page for an address, and ``shelf.py`` is what the device keeps. Each other file
is a page or a few. They are plain Python, so their tests need no browser.
"""
