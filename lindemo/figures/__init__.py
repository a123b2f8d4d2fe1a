"""Plotly traces and axes that demos share. They take arrays and formulas alike."""
