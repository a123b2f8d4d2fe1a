"""The caller's own models: estimators, pipelines, functions and lindemo's fits."""
