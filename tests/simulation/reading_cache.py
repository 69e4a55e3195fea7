"""Halves the time of a simulated play, which reads the same few pictures thousands of times."""

from copy import copy

from assistant.vision import page_text

# This holds the pictures of a few plays, and takes a few megabytes.
_MOST_KEPT = 5000


def _cached(read):
    """`read` depends on nothing but its arguments, so the same pixels get the answer that it gave before."""
    answers = {}

    def cached_read(picture):
        pixels, place = getattr(picture, "pixels", picture), getattr(picture, "placement", None)
        if (key := (hash(pixels.tobytes()), pixels.shape, place)) not in answers:
            if len(answers) == _MOST_KEPT:
                answers.clear()
            answers[key] = read(picture)
        return copy(answers[key])

    return cached_read


def install():
    """Call this before play is imported, since its modules keep the functions that they find."""
    page_text.find_lines, page_text.read_line = map(_cached, (page_text.find_lines, page_text.read_line))
