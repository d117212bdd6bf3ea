"""What stands in for Otter's Jupyter kernel. It runs in the clean parent and in workers, never in the judge."""
