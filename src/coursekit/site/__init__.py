"""What is done to the site after Quarto has rendered it."""
