"""What a Kingpost process can be: the supervisor, the web server, a worker, beat, or a management command.

The command line imports only the one that it runs, which keeps the supervisor and beat small.
"""
