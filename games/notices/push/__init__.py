"""Web Push: a person's devices, and the notifications that are sent to them."""
