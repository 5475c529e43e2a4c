"""Files on disk: formats, tolerant reading, safe writing and recovery."""
