"""What every subject's views are made with, and how the shared views find them."""
