"""The manual as the site shows it, and the program that takes its screenshots."""
