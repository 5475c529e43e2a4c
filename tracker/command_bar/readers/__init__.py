"""One function for each verb. It reads the rest of a line and says what the line would do."""
