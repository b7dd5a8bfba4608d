"""Findings and the workspace as text for people and for other programs."""
