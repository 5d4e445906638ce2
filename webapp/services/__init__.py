"""What the app does. A service takes a database session and the time, and never the request."""
