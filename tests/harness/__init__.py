"""Real servers, browsers and sites for tests. `fixtures` is the pytest plugin that hands them out."""
