"""The JSON pack and the curve file."""
