"""The pytest plugin that hands out real servers, browsers and sites."""
