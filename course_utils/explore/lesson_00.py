"""Explorers for lesson 00."""
