"""The import pages: the drop zone, the preview with its controls, and the outcome."""
