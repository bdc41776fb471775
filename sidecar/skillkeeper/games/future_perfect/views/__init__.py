"""The fields, previews, cards and settings pages."""
