"""Running work away from the event loop, fairly and within deadlines."""
