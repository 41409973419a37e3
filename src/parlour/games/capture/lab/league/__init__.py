"""Every team of a class against every other, and the site that shows how they did."""
