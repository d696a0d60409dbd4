"""Everything that changes a table. Pages, the API and tasks all call these functions.

A public function outside `locked/` needs no transaction or lock from its caller. If it writes, it opens its
own transaction (a lone statement is one), usually with `changing`. The others only read, or build unsaved
objects. A step that needs the caller's `Change` or transaction is either in `locked/` or private.
"""
