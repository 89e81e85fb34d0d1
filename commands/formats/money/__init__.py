"""A spreadsheet of payments: its columns, amounts, dates and rows, and which of them are new."""
