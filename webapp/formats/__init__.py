"""Data as bytes: what is stored, uploaded and downloaded. Nothing here touches the database."""
