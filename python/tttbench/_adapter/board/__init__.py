"""The style `board`, for AIs with a board in their author's own shape."""
