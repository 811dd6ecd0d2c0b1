"""The window around the pages: menus, rail, status bar and welcome page."""
