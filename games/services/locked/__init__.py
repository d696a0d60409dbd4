"""Steps within a change to a table. `change.changing` takes the lock; the rest need it held."""
