"""The Initiative pane, and the actions on its selection."""
