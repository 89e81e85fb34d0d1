"""Debts, threads and schedules, and what falls due."""
