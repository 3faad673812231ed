import re

import pytest


def cases(text):
    """Each `== the rule` is followed by a script, whose `expect` and `!CODE` lines are its assertions."""
    titles_and_scripts = re.split(r"(?m)^== (.+)\n", text)[1:]
    titles, scripts = titles_and_scripts[::2], titles_and_scripts[1::2]
    assert all(re.search(r"(?m)^(expect|![a-z-]+) ", script) for script in scripts)
    assert not re.search(r"(?m)^! ", text), "a refusal is checked by its code"
    return pytest.mark.parametrize("script", scripts, ids=titles)
