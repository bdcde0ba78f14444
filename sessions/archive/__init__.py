"""A whole campaign as one ZIP file. docs/your-data.md describes the format."""
