"""Plotly figures as plain dicts, which are a hundred times quicker to build than its objects."""
