"""Talking to Discord: requests, responses, their limits and their faults."""
