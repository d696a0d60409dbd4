"""What every form gets without asking: safety when sent twice, or from an old tab."""

# On the answer to a repeat that came too early. `config.http.repeats` then waits, and asks again.
# It is here because the server reads it before Django is set up.
STILL_RUNNING_HEADER = "Kingpost-Still-Running"
