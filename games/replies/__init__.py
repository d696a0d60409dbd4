"""Play by reply: from a mail that arrives to a move, or to one answer that says why not."""
