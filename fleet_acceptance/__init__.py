"""Acceptance suite for Rancher Turtles, CAAPF and Fleet."""
