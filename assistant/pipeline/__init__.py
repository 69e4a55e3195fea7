"""The use cases, for any front end: scan, solve, plan and play.

They return values, and report progress by calling `on_event` on the caller's own thread. Those that wait
take a `CancelToken`. Nothing here prints, handles a signal or names a flag.
"""
