"""Reading and writing files: text, XML, archives and calendars."""
