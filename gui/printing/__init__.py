"""One painter for the preview, PDF files and printers."""
