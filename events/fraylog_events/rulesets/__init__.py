"""The rulesets that come with Fraylog. Each is found by entry point, like any other."""
