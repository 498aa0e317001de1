"""From files to frozen, validated scenarios, and the one way to change them."""
