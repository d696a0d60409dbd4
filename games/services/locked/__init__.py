"""The steps of a change to a table, and the checks that they make.

`change.changing` opens the transaction and locks the table. Every other function here that changes anything
must be called with that lock held. Those that only read, such as `timeouts.penalty`, can be called anywhere.
"""
