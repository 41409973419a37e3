"""From a list of cards to a village on its first night."""
