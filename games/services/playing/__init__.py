"""What people, bots and clocks do at a running table."""
