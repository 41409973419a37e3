"""What all pages share: their layout, look, languages and scripts."""
