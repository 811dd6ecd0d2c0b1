"""The app icon and the line icons, as SVG."""
