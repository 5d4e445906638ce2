"""Questions for pupils, made from a model and screened for children."""
