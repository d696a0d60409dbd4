"""What every form gets without asking: safety when sent twice, or from an old tab."""
