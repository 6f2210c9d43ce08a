"""CSV, spreadsheets and JSON Lines, in and out."""
