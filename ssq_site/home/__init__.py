"""The pages that span apps, and what their buttons do."""
