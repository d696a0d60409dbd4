"""The pages: thin callers of the services and the perspective."""
