"""The SQLite file: tables, transactions and copies."""
