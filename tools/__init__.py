"""Tools that build and measure the product. None of them ships."""
