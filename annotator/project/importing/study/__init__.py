"""Importing the tables of anyone's study."""
