"""Released names that the product no longer uses, kept working on top of what replaced them."""
