"""G14: debts, threads and schedules, which all fall due."""
