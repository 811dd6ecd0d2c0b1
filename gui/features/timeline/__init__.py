"""The campaign's date, the buttons that pass time, and the events to come."""
