"""What the notice channels share to reach other servers: a thread pool, an address guard and HTTP POST."""
