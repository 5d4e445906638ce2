"""Slow work, done in a process of its own so that it holds up no page.

A job is a function of the form `work(order, report) -> result`, with dataclasses for its order
and result. Its process never opens the database: at low priority, it could be kept waiting for
a core while it held the write lock.
"""
