"""JSON, Unity YAML, delimited text and workbooks: reading them, and changing a part while the rest stays as it is."""
